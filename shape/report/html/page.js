// Reads the JSON documents that follow the page, and ties its parts together.
//
// The general model has a symbol for every size that may vary. If integers were
// given, and inference said more with those or failed, the exact model holds
// that, and is shown while the boxes hold those integers.

// An integer that a double might round is read as a formula.
function readData(id) {
  const text = byId(`${id}-data`)?.textContent ?? 'null';
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?[\d.]{16,}(?:e-?\d+)?/g,
    (token) => (token[0] === '"' ? token : `"${token}"`)));
}

class App {
  constructor() {
    this.page = readData('page');
    this.general = new Model(this.page, readData('general'));
    const exact = readData('exact');
    this.exact = exact && new Model(this.page, exact);
    this.judge = this.general.data.judge ? new Judge(this.general) : null;

    const {format, signature} = this.general.data;
    document.title = `${printable(this.page.title)} - tshape`;
    const path = this.page.title;
    const file = path.split('/').findLast(Boolean) ?? path;
    fill(byId('title'), pathText(file));
    fill(byId('summary'), joined(
      ['tshape report', format, signature && `signature ${signature}`, file !== path && pathText(path)].filter(Boolean), ' \u00b7 '));

    this.links = new Links(this);
    this.boxes = new SizeBoxes(this, this.judge);
    this.graph = new Neighbourhood(this);
    this.list = new TensorList(this);
    this.plot = new MemoryPlot(this);
    addEventListener('popstate', () => this.readAddress());
    this.readAddress();
  }

  // The address holds the sizes that were changed, the selection and the search.
  // No symbol's name starts with `_`.
  addressOf(place) {
    const fields = new URLSearchParams(this.changedSizes);
    for (const [key, value] of place ? this.keysOf(place) : []) fields.set(key, value);
    if (this.list.search.value) fields.set('_search', this.list.search.value);
    return `#${fields}`;
  }

  keysOf(place) {
    const [key, name, namesakes] = isTensor(place) ?
      ['_tensor', place.id, this.model.tensorsCalled(place.id)] : ['_node', place.label, this.model.nodesCalled(place.label)];
    return new Map([[key, name], ...namesakes[0] === place ? [] : [['_call', namesakes.indexOf(place)]]]);
  }

  placeAt(keys) {
    const namesakes = keys.has('_node') ? this.model.nodesCalled(keys.get('_node')) : this.model.tensorsCalled(keys.get('_tensor'));
    const place = namesakes[Number(keys.get('_call') ?? 0)] ?? namesakes[0];
    if (place) return isTensor(place) ? place : placeOf(place);
    const failed = this.model.findNode(this.model.errors[0]?.node);
    return failed ? placeOf(failed) : this.model.firstResult();
  }

  readAddress() {
    const fields = new URLSearchParams(location.hash.slice(1));
    for (const [name, text] of this.boxes.start) this.boxes.set(name, fields.get(name) ?? text);
    this.list.search.value = fields.get('_search') ?? '';
    this.update(fields);
    this.list.reveal(this.place);
  }

  remember(method = 'replaceState') {
    try {
      history[method](null, '', this.addressOf(this.place));
    } catch (error) {
      // A notebook's frame has no address of its own.
      if (error.name !== 'SecurityError') throw error;
    }
  }

  sizesChanged() {
    this.update(this.place ? this.keysOf(this.place) : new Map());
    this.remember();
  }

  update(keysOfPlace) {
    this.changedSizes = this.boxes.changed();
    this.judgement = this.boxes.read();
    const {sizes} = this.judgement;
    const isExact = this.exact && sizes && this.judge.isGiven(sizes);
    this.model = isExact ? this.exact : this.general;
    if (this.model.cannotRun && sizes && this.judgement.verdict !== 'fails')
      this.judgement = {sizes, verdict: 'fails', needed: [], nearest: null};
    // Formulas hold only where the constraints do.
    const holds = !['unreadable', 'outside', 'fails'].includes(this.judgement.verdict);
    this.evaluate = evaluator(!holds ? new Map() : isExact ? this.sizesOfExact(sizes) : sizes);
    this.idle = idleAt(this.model, this.evaluate);
    this.place = this.placeAt(keysOfPlace);

    this.boxes.show(this.judgement);
    showFindings(this);
    this.showPlace();
    this.list.show();
    this.plot.show();
    showCost(this);
  }

  // A size that the user did not name may have another name in each model.
  sizesOfExact(sizes) {
    const evaluate = evaluator(sizes);
    const named = new Map(sizes);
    this.exact.data.inputs.forEach(({shape}, i) => shape?.forEach((size, axis) => {
      if (typeof size === 'string') named.set(size, evaluate(this.general.data.inputs[i]?.shape?.[axis]));
    }));
    return named;
  }

  showPlace() {
    byId('selected').hidden = !this.place;
    if (!this.place) return;
    this.graph.show(this.place);
    showDetails(this, this.place);
  }

  select(place) {
    this.place = place;
    this.showPlace();
    this.list.reveal(place);
  }

  // A row of the list keeps the focus, so that the arrow keys go on from it.
  follow(place, link) {
    const isRow = this.list.list.contains(link ?? null);
    const isNew = place !== this.place;
    this.select(place);
    this.remember(isNew ? 'pushState' : 'replaceState');
    (isRow ? link : this.graph.centre).focus({preventScroll: true});
    const graph = byId('graph');
    (graph.offsetHeight < innerHeight ? graph : this.graph.centre).scrollIntoView({block: 'nearest'});
  }
}

addEventListener('DOMContentLoaded', () => {
  window.app = new App();
});
