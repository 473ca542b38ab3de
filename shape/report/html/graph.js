// The selected operator between its neighbours. They make three rows whose edges
// never cross, so the style sheet lays them out and draws the lines.

const FIRST_NEIGHBOURS = 6;
// Below this, neighbours go one under another.
const NARROWEST_COLUMN = 170;
const LONGEST_CAPTION = 44;

class Neighbourhood {
  constructor(app) {
    this.app = app;
    this.graph = byId('graph');
    new ResizeObserver(() => requestAnimationFrame(() => this.arrange())).observe(this.graph);
    this.graph.addEventListener('keydown', (event) => {
      const next = event.target === this.centre && this.moves[event.key];
      if (!next || event.altKey) return;
      event.preventDefault();
      app.follow(next);
    });
  }

  show(place) {
    const tensor = isTensor(place) ? place : null;
    const node = tensor ? tensor.node : place;
    const inputs = node ? [...node.inputs.entries()].filter(([, input]) => input) : [...tensor.passedFrom.entries()];
    const users = tensor ? tensor.users.map(placeOf).concat(tensor.passedTo.filter((to) => to.node)) : [];
    const outputs = tensor?.ports.filter(({kind}) => kind === 'output') ?? [];

    this.centre = element('div', `box centre ${this.styleOf(place)}`, this.caption(place, 4 * LONGEST_CAPTION));
    this.centre.tabIndex = 0;
    const upwards = inputs.map(([, input]) => input);
    const siblings = node?.outputs ?? [];
    this.moves = {
      ArrowUp: tensor?.passedFrom[0] ?? upwards.find((input) => !input.isConstant) ?? upwards[0],
      ArrowDown: tensor?.passedTo[0] ?? users[0],
      ArrowLeft: siblings[siblings.indexOf(tensor) - 1],
      ArrowRight: siblings[siblings.indexOf(tensor) + 1],
    };
    const branchTo = (user) => (user.kind === 'output' ?
      element('div', 'box port', element('b', '', 'Output'), span('code', pathText(shortened(user.name, LONGEST_CAPTION)))) :
      [this.box(user), isTensor(user) && this.edge(user)]);
    fill(this.graph,
      inputs.length > 0 && [
        this.fan('above', inputs, ([, input]) => [this.box(input), this.edge(input)]),
        element('div', 'stem arrow'),
      ],
      this.centre,
      tensor && this.edge(tensor, 'own'),
      outputs.length + users.length > 0 && this.fan('below', outputs.concat(users), branchTo));
    this.arrange();
  }

  fan(className, items, contentOf) {
    const fan = appendItems(element('div', `fan ${className}`), items,
      (item) => element('div', 'branch', contentOf(item)), FIRST_NEIGHBOURS);
    fan.dataset.count = items.length;
    return fan;
  }

  arrange() {
    for (const fan of this.graph.querySelectorAll('.fan')) {
      const count = Number(fan.dataset.count);
      const isStacked = count > FIRST_NEIGHBOURS + 1 || (count > 1 && count * NARROWEST_COLUMN > this.graph.clientWidth);
      fan.classList.toggle('stacked', isStacked);
    }
  }

  styleOf(place) {
    const node = isTensor(place) ? place.node : place;
    const {errors} = this.app.model;
    if (node && errors.some((error) => error.node === node.label)) return 'failed';
    return place.isConstant ? 'constant' : place.ports?.some(({kind}) => kind === 'input') ? 'port' : '';
  }

  // The operator, over the name of its node; or else what kind of tensor it is.
  caption(place, most) {
    const {model} = this.app;
    const node = isTensor(place) ? place.node : place;
    const isInput = place.ports?.some(({kind}) => kind === 'input');
    const title = isInput ? 'Input' :
      node?.op ?? (place.isConstant ? 'Constant' : place.passedFrom.length > 0 ? 'Argument' : 'Tensor');
    const name = node && !isInput ? model.nodeName(node.label) : model.tensorName(place);
    const caption = span('code', pathText(shortened(name, most)));
    caption.title = printable(name);
    return [element('b', '', shortened(title, most)), caption];
  }

  box(place) {
    return this.app.links.to(place, `box ${this.styleOf(place)}`, this.caption(place, LONGEST_CAPTION));
  }

  edge(tensor, className = '') {
    const outputs = tensor.node?.outputs ?? [];
    const port = outputs.length > 1 ? `output ${outputs.indexOf(tensor) + 1} of ${outputs.length}, ` : '';
    return element('div', `edge ${className}`,
      element('div', 'label', span('code faint', port, tensor.type.dtype), this.app.links.shapesOf(tensor)));
  }
}
