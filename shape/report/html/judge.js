// The verdict of `tshape sizes`, from the solved forms that html_sizes.cc
// writes. Nothing here searches: what those forms do not settle is left open.

// Formulas take for granted that no int32 overflows, and that a float holds
// each size exactly.
const MOST_ELEMENTS = 2n ** 31n - 1n;
const LARGEST_EXACT_FLOAT = 2n ** 24n;

// Sizes are a Map from a symbol's name to a BigInt.
const sizesOf = (object) => new Map(Object.entries(object).map(([name, value]) => [name, BigInt(value)]));

// The first value of the runs past `value`, upwards if `direction` is 1n and
// downwards if it is -1n. Null if there is none.
function nextInRuns(runs, value, direction) {
  const found = runs.flatMap((run) => {
    const [first, step, last] = [run.first, run.step, run.last].map((number) => number && BigInt(number));
    const below = (limit) => first + step * floorDivide(limit - first, step);
    const next = direction > 0n ? (value < first ? first : below(value) + step) : below(value > last ? last : value - 1n);
    return next < first || next > last ? [] : [next];
  });
  return found.reduce((best, next) => (best === null || next * direction < best * direction ? next : best), null);
}

class Judge {
  constructor(model) {
    this.model = model;
    this.forms = model.data.judge;
    this.groups = this.forms.groups.map(({usual, runs, answers}) =>
      ({names: Object.keys(usual), runs, answers: new Map(answers.map(([given, ...sides]) => [given.join(), sides]))}));
    this.groupOf = new Map(this.groups.flatMap((group) => group.names.map((name) => [name, group])));
    this.given = sizesOf(this.forms.asked?.given ?? {});
    this.symbols = model.data.symbols.filter(({name}) => this.groupOf.has(name));
    const usual = new Map(this.forms.groups.flatMap((group) => [...sizesOf(group.usual)]));
    this.start = new Map(this.symbols.map(({name}) => [name, this.given.get(name) ?? usual.get(name)]));

    const {constraints, inputs} = model.data;
    this.needs = constraints.filter(({node}) => node !== null);
    this.assumptions = constraints.filter(({node}) => node === null).map(({expr}) => expr)
      .concat(this.symbols.flatMap(({name, max}) => (max === null ? [] : [`${name} <= ${max}`])));
    this.hasEmptyInput = inputs.some(({shape}) => shape?.includes(0));
  }

  isGiven(sizes) {
    return [...this.given].every(([name, value]) => sizes.get(name) === value);
  }

  // `sizes` has every symbol. The verdict is one of those of the command's JSON;
  // or "outside" what the report assumes; or "unsure", and then `likely` is what
  // the formulas alone give. `nearest` has the sizes below and above, or is null
  // if the page cannot tell.
  judge(sizes) {
    const evaluate = evaluator(sizes);
    const broken = (conditions) => conditions.filter(({expr}) => evaluate(expr) === 0n);
    const assumed = this.assumptions.filter((expr) => evaluate(expr) === 0n);
    if (assumed.length > 0) return {verdict: 'outside', needed: assumed.map((expr) => ({expr, node: null}))};

    const [failing, emptying, mixing, unusual] =
      [this.needs, this.forms.non_empty, this.forms.apart, this.forms.ordinary].map(broken);
    const isBroken = failing.length + emptying.length > 0;
    const needed = !isBroken ? mixing : unusual.length > 0 ? unusual : failing.concat(emptying);
    const likely = failing.length > 0 ? 'fails' :
      isBroken || this.hasEmptyInput ? 'empty' : mixing.length > 0 ? 'mixed' : 'valid';

    // The command has already answered for the sizes that it was given.
    const {asked} = this.forms;
    if (asked && this.given.size === sizes.size && this.isGiven(sizes)) {
      const nearest = [asked.nearest_below, asked.nearest_above].map(sizesOf);
      return {verdict: asked.fails ? 'fails' : likely, needed, nearest};
    }

    const doubt = likely === 'fails' ? null : this.doubtAt(sizes, evaluate);
    if (doubt) return {verdict: 'unsure', likely, doubt, needed};
    if (needed.length === 0 || !this.forms.offers_sizes) return {verdict: likely, needed, nearest: [new Map(), new Map()]};
    const nearest = this.nearest(sizes, [failing, emptying, mixing, unusual].flat(), isBroken && unusual.length > 0);
    // The command tries its nearest sizes, unless its constraints are complete.
    const isTried = likely !== 'fails' || !this.model.data.complete;
    const isInDoubt = isTried && nearest?.some((side) => side.size > 0 && this.doubtAt(new Map([...sizes, ...side])));
    return {verdict: likely, needed, nearest: isInDoubt ? null : nearest};
  }

  // Why inference with these integers might find an error, or null.
  doubtAt(sizes, evaluate = evaluator(sizes)) {
    const isOpen = this.forms.certain_if.some((expr) => evaluate(expr) !== 1n) ||
      this.needs.some(({expr}) => evaluate(expr) === null);
    if (isOpen) return 'gaps';
    const elementsOf = ({shape}) => (shape ?? []).reduce((count, size) => count * (evaluate(size) || 1n), 1n);
    const isLarge = (value) => value > MOST_ELEMENTS || -value > MOST_ELEMENTS;
    const mayOverflow = [...sizes.values()].some((value) => value > LARGEST_EXACT_FLOAT) ||
      this.forms.narrow_integers.some((expr) => isLarge(evaluate(expr) ?? 0n)) ||
      this.model.types.some((type) => type.shape?.some((size) => typeof size === 'string') && isLarge(elementsOf(type)));
    return mayOverflow ? 'overflow' : null;
  }

  nearest(sizes, broken, wantsOrdinary) {
    const groups = [...new Set(broken.flatMap(({expr}) => [...formulaOf(expr).symbols].map((name) => this.groupOf.get(name))))];
    if (groups.includes(undefined) || [...sizes.values()].some((value) => value > MOST_ELEMENTS)) return null;
    if (wantsOrdinary && groups.every(({runs}) => runs)) return [-1n, 1n].map((way) => this.moved(groups, sizes, way));
    if (groups.length !== 1) return null;
    const [{names, answers}] = groups;
    return answers.get(names.map((name) => sizes.get(name)).join())?.map((side) =>
      new Map(side.map((value, i) => [names[i], BigInt(value)]).filter(([name, value]) => value !== sizes.get(name)))) ?? null;
  }

  // A symbol goes the other way if it must, unless all do.
  moved(groups, sizes, direction) {
    const moved = new Map();
    let wentThatWay = false;
    for (const {names: [name], runs} of groups) {
      const value = sizes.get(name);
      if (nextInRuns(runs, value - 1n, 1n) === value) continue;
      const next = nextInRuns(runs, value, direction);
      wentThatWay ||= next !== null;
      moved.set(name, next ?? nextInRuns(runs, value, -direction));
    }
    const isFound = wentThatWay && ![...moved.values()].includes(null);
    return new Map(isFound ? [...sizes.keys()].filter((name) => moved.has(name)).map((name) => [name, moved.get(name)]) : []);
  }
}
