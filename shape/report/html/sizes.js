// The boxes for the input symbols, and the verdict on what they hold.

const FIRST_BOXES = 12;
const MOST_REASONS = 4;

// Why the text in a box is no size, or null.
function complaintAbout(name, text) {
  if (text === '') return `Give ${name} a value.`;
  if (!/^-?\d+$/.test(text)) return `${name} must be a whole number.`;
  if (BigInt(text) < 1n) return `${name} must be at least 1.`;
  return BigInt(text) >= 2n ** 63n ? `${name} must fit in 64 bits.` : null;
}

class SizeBoxes {
  // `judge` is null if the model fails whatever its sizes are.
  constructor(app, judge) {
    this.app = app;
    this.judge = judge;
    this.start = new Map([...judge?.start ?? []].map(([name, value]) => [name, String(value)]));
    this.texts = new Map(this.start);
    this.boxes = new Map();
    byId('boxes-title').hidden = this.texts.size === 0;
    appendItems(byId('boxes'), [...this.texts.keys()], (name) => this.makeBox(name), FIRST_BOXES);
  }

  makeBox(name) {
    const box = element('input');
    Object.assign(box, {name, value: this.texts.get(name), type: 'number', min: 1, autocomplete: 'off'});
    box.addEventListener('input', () => {
      this.texts.set(name, box.validity.badInput ? '?' : box.value);
      this.app.sizesChanged();
    });
    this.boxes.set(name, box);
    return element('label', '', `${name} = `, box);
  }

  // Those that the address must hold.
  changed() {
    return [...this.texts].filter(([name, text]) => text !== this.start.get(name));
  }

  set(name, text) {
    this.texts.set(name, text);
    if (this.boxes.has(name)) this.boxes.get(name).value = text;
  }

  // The judgement of what the boxes hold, with those `sizes`.
  read() {
    const sizes = new Map();
    for (const [name, text] of this.texts) {
      const complaint = complaintAbout(name, text);
      if (complaint) return {verdict: 'unreadable', complaint, needed: [{expr: name}]};
      sizes.set(name, BigInt(text));
    }
    return {sizes, ...this.judge?.judge(sizes) ?? {verdict: 'fails', needed: []}};
  }

  // The command that asks about the sizes in the boxes.
  command(name, ...operands) {
    const bindings = [...this.texts].map((pair) => pair.join('=')).join(',');
    const binds = bindings && this.app.judgement.sizes ? ['--bind', bindings] : [];
    return commandElement(['tshape', name, this.app.page.arguments, ...binds, ...operands].join(' '));
  }

  show(judgement) {
    const {verdict, needed} = judgement;
    const suspects = new Set(needed.flatMap(({expr}) => [...formulaOf(expr).symbols]));
    for (const [name, box] of this.boxes) box.setAttribute('aria-invalid', suspects.has(name));
    byId('verdict').dataset.verdict = verdict;
    if (verdict === 'unreadable') return fill(byId('verdict'), paragraph('error', judgement.complaint));
    fill(byId('verdict'),
      paragraph(...this.headline(judgement)),
      needed.slice(0, MOST_REASONS).map((condition) => this.reason(condition)),
      needed.length > MOST_REASONS && paragraph('faint', `and ${needed.length - MOST_REASONS} more`),
      this.advice(judgement),
      this.texts.size === 0 && this.judge && paragraph('faint', 'Every input size is fixed. For a page with boxes, name those to vary: ',
        span('code whole', '--input batch,h,w,3')),
      this.app.page.errors_were_warnings && paragraph('error', 'With --strict, warnings are errors.'));
  }

  headline({verdict, likely}) {
    const {data, cannotRun} = this.app.model;
    if (cannotRun) {
      return ['error', data.is_certain_to_fail ? 'The model cannot run with these inputs.' :
        "The model fails with these inputs unless the runtime's optimizer removes that node."];
    }
    const isComplete = this.judge?.model.data.complete;
    const these = this.texts.size > 0 ? 'These sizes' : 'These inputs';
    const run = verdict === 'unsure' ? 'break no constraint' : isComplete ? 'run' : 'meet every known requirement';
    switch (likely ?? verdict) {
      case 'outside': return ['warning', `${these} are outside what this report covers.`];
      case 'fails': return ['error', `${these} fail.`];
      case 'empty': return ['warning', `${these} ${run}, but a tensor becomes empty.`];
      case 'mixed': return ['warning', `${these} ${run}, but mix the rows of the batch.`];
      default: return verdict === 'valid' ? ['good', `${these} ${isComplete ? 'are valid' : run}.`] : ['warning', `${these} ${run}.`];
    }
  }

  reason({expr, node}) {
    const condition = span('code shape', expr);
    if (node === null) return paragraph('reason', 'It assumes ', condition);
    const link = this.app.links.toLabel(node);
    return paragraph('reason', link, expr === 'False' ? ' mixes them at every size' : [' needs ', condition]);
  }

  advice({verdict, doubt, needed, nearest}) {
    if (verdict === 'outside' || !this.judge) return null;
    if (doubt) {
      const why = doubt === 'gaps' ? 'Some nodes were not checked' : 'At sizes this large, an integer may overflow';
      return [paragraph('', `${why}, so this page cannot tell whether the model runs. To check further:`), this.command('sizes')];
    }
    if (nearest === null) return [paragraph('', 'This page cannot tell the nearest sizes that work. To find them:'), this.command('sizes')];
    const sides = [...new Map(nearest.filter(({size}) => size > 0).map((side) => [sizesText(side), side]))];
    if (sides.length === 0) return needed.length > 0 && paragraph('', 'No sizes that work were found near these.');
    return paragraph('nearest', 'Nearest: ', joined(sides.map(([text, side]) => button(text, () => {
      for (const [name, value] of side) this.set(name, String(value));
      this.app.sizesChanged();
      this.boxes.get([...side.keys()][0])?.focus();
    })), ' or '));
  }
}
