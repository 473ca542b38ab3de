// How nodes, tensors and their shapes are shown, wherever the page names them.
// A place is what can be selected: a tensor, or a node that has none.

const LONGEST_LINK = 72;

const placeOf = (node) => node.outputs[0] ?? node;
const isTensor = (place) => 'id' in place;

class Links {
  constructor(app) {
    this.app = app;
    this.places = new WeakMap();
    // A notebook's frame would follow the address itself, and lose the page.
    addEventListener('click', (event) => {
      const link = event.target.closest?.('a');
      if (!this.places.has(link) || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      app.follow(this.places.get(link), link);
    });
  }

  to(place, className, ...children) {
    const link = element('a', className, children);
    link.href = this.app.addressOf(place);
    this.places.set(link, place);
    return link;
  }

  named(place, name, most = LONGEST_LINK) {
    const text = shortened(name, most);
    const link = this.to(place, 'code', pathText(text));
    if (text !== name) link.title = printable(name);
    return link;
  }

  toTensor(tensor, most) {
    return this.named(tensor, this.app.model.tensorName(tensor), most);
  }

  // "concat (ConcatV2)".
  toNode(node, place = node && placeOf(node)) {
    if (!node) return 'a node in a call that is left out';
    return span('', this.named(place, this.app.model.nodeName(node.label)), span('faint', ` (${node.op})`));
  }

  // Of a node as a finding names it.
  toLabel(label, op) {
    const {model} = this.app;
    const node = model.findNode(label);
    const name = model.nodeName(label);
    return span('', node ? this.named(placeOf(node), name) : span('code', name), op && span('faint', ` (${op})`));
  }

  // "axis 1 of the input image".
  origin(origin) {
    const {text} = this.app.page.origins.find(({key}) => key === origin.kind);
    const [before, after] = text.split('$0');
    if (!origin.tensor) return [before, origin.link ?? this.toNode(origin.node), after];
    return [`${partText(origin)} of ${before}`, origin.link ?? this.toTensor(origin.tensor), after];
  }

  // The sizes of a shape at the sizes in the boxes. One that has no value there
  // stays a formula.
  valuesOf(shape) {
    return shape.map((size) => String(this.app.evaluate(size) ?? size ?? '?'));
  }

  // The shape as it was inferred, and at the sizes in the boxes if that says more.
  shapes({shape, state}) {
    if (shape === null) return span(`code ${state === 'failed' ? 'error' : 'faint'}`, state ?? 'unknown rank');
    const formulas = shape.map((size) => String(size ?? '?'));
    const values = this.valuesOf(shape);
    const differs = values.some((value, axis) => value !== formulas[axis]);
    return span('code shapes', shapeElement('shape', formulas), differs && [' ', shapeElement('value', values)]);
  }

  shapesOf(tensor) {
    return this.app.idle.has(tensor) ? span('code faint', 'does not run at these sizes') : this.shapes(tensor.type);
  }

  // "h//2 = 112", or with `format` for the number, "4*h = 1.0 KiB".
  amount(size, format = String) {
    const value = this.app.evaluate(size);
    if (typeof size !== 'string' || /^\d+$/.test(size)) return span('code whole', value === null ? 'unknown' : format(value));
    return span('code whole', span('shape', size), value !== null && [' ', span('whole', `= ${format(value)}`)]);
  }
}

const partText = ({axis, element}) =>
  (axis !== undefined ? `axis ${axis}` : element !== undefined ? `element ${element}` : 'the rank');
