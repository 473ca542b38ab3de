// The boxes for the input symbols, and the verdict on what they hold.

// Inference takes a bound of this or more for no bound.
const LARGEST_SIZE = 2n ** 31n - 1n;
const USUAL_SIZE = 256n;
// How far to look for a valid size.
const REACH = 1024n;
const MOST_REASONS = 3;

const breaksNone = (conditions, values) => conditions.every(({expr}) => formulaOf(expr).at(values) !== 0n);

class Sizes {
  constructor(page, inference, onInput) {
    this.page = page;
    this.inference = inference;
    this.symbols = inference.symbols.filter(({kind}) => kind === 'input');

    // What the formulas take for granted: the constraints, and the symbols' ranges.
    this.conditions = [...inference.constraints];
    for (const {name, min, max} of this.symbols) {
      if (min !== null) this.conditions.push({expr: `${name} >= ${min}`, node: null});
      if (max !== null) this.conditions.push({expr: `${name} <= ${max}`, node: null});
    }
    this.conditionsOn = memoize((name) => this.conditions.filter(({expr}) => formulaOf(expr).symbols.has(name)));

    // For each formula, the first tensor that has it as a size.
    this.tensorWith = new Map();
    for (const tensor of inference.tensors) {
      for (const size of tensor.shape ?? []) {
        if (typeof size === 'string' && !this.tensorWith.has(size)) this.tensorWith.set(size, tensor);
      }
    }

    this.boxes = new Map();
    for (const [name, value] of this.startingValues()) {
      const box = element('input', '');
      Object.assign(box, {name, value, type: 'number', min: 1, autocomplete: 'off'});
      box.addEventListener('input', onInput);
      byId('boxes').append(element('label', '', `${name} = `, box));
      this.boxes.set(name, box);
    }
  }

  // The first value of a symbol, from `start` in steps of `step`, that breaks
  // no condition while the others keep theirs.
  search(name, start, step, values) {
    const trial = new Map(values);
    for (let i = 0n; i < REACH; ++i) {
      trial.set(name, start + i * step);
      if (breaksNone(this.conditionsOn(name), trial)) return trial.get(name);
    }
    return null;
  }

  // Valid ones where they are easy to find: 1 for a batch, else a usual size.
  startingValues() {
    const batches = new Set(this.inference.inputs.map(({shape}) => (shape?.length > 1 ? shape[0] : null)));
    const allAt = (size) => new Map(this.symbols.map(({name}) => [name, batches.has(name) ? 1n : size]));

    const values = new Map();
    for (const [name, start] of allAt(USUAL_SIZE)) {
      let value = this.search(name, start, 1n, values) ?? this.search(name, start, -1n, values);
      for (const number of this.conditionsOn(name).flatMap(({expr}) => expr.match(/\b\d+/g) ?? [])) {
        value ??= this.search(name, BigInt(number), 1n, values);
      }
      values.set(name, value ?? start);
    }
    if (breaksNone(this.conditions, values)) return values;

    // Where sizes depend on each other, as in h*w == 784, equal ones often work.
    for (const step of [8n, 4n, 1n]) {
      for (let size = REACH; size > 0n; size -= step) {
        if (breaksNone(this.conditions, allAt(size))) return allAt(size);
      }
    }
    return values;
  }

  // Shows the verdict. Returns two evaluators: `truthOf` for conditions, and
  // `evaluate`, which knows no symbol unless the formulas hold at these sizes.
  judge() {
    const values = new Map();
    const unreadable = [];
    for (const [name, box] of this.boxes) {
      if (/^\d+$/.test(box.value) && BigInt(box.value) < LARGEST_SIZE) {
        values.set(name, BigInt(box.value));
      } else if (box.value !== '' || box.validity.badInput) {
        unreadable.push(name);
      }
    }
    const evaluate = evaluator(values);
    const broken = this.conditions.filter(({expr}) => evaluate(expr) === 0n);
    const suspects = new Set(broken.flatMap(({expr}) => [...formulaOf(expr).symbols]));
    for (const [name, box] of this.boxes) {
      box.setAttribute('aria-invalid', suspects.has(name) || unreadable.includes(name));
    }

    const [style, headline] = this.headline(values, unreadable, broken, evaluate);
    const lines = [
      ...broken.slice(0, MOST_REASONS).map((condition) => this.reason(condition)),
      ...[...suspects].slice(0, MOST_REASONS).map((name) => this.nearest(name, values)),
    ];
    byId('verdict').replaceChildren(
      element('p', style, headline), ...lines.map((line) => element('p', 'code', line)));
    const holds = broken.length === 0 && unreadable.length === 0;
    return {truthOf: evaluate, evaluate: holds ? evaluate : evaluator(new Map())};
  }

  cannotRun() {
    return !this.page.errors_were_warnings &&
      this.inference.diagnostics.some(({severity}) => severity === 'error');
  }

  headline(values, unreadable, broken, evaluate) {
    if (this.cannotRun()) return ['error', 'The model cannot run with these inputs.'];
    if (unreadable.length > 0) {
      return ['error', `${unreadable[0]} must be a whole number below ${numberText(LARGEST_SIZE)}.`];
    }
    if (broken.some(({node}) => node === null)) return ['error', 'These sizes are outside what the report covers.'];
    if (broken.length > 0) return ['error', 'These sizes fail.'];
    const unset = [...this.boxes.keys()].filter((name) => !values.has(name));
    if (unset.length > 0) return ['faint', `Give ${unset[0]} a value to check these sizes.`];
    if (this.conditions.some(({expr}) => evaluate(expr) === null)) {
      return ['warning', 'These sizes break no constraint, but some depend on the data.'];
    }
    for (const [size, tensor] of this.tensorWith) {
      if (evaluate(size) === 0n) return ['warning', `These sizes meet the constraints, but ${tensor.id} is empty.`];
    }
    if (!this.inference.complete) return ['warning', 'These sizes meet every known requirement.'];
    return ['good', this.boxes.size > 0 ? 'These sizes are valid.' : 'The model runs with these inputs.'];
  }

  reason({expr, node}) {
    return node === null ? `The report takes ${expr} for granted` : `${nodeText(this.page, {node})} needs ${expr}`;
  }

  nearest(name, values) {
    if (!values.has(name)) return '';
    const found = [-1n, 1n].flatMap((step) => this.search(name, values.get(name), step, values) ?? []);
    return found.length === 0 ? '' : `Nearest for ${name}: ${found.join(' or ')}`;
  }
}

