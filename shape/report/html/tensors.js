// The list of tensors, a page of rows at a time. Tab stops at one row, and the
// arrow keys move the selection from there.

const ROWS_IN_PAGE = 100;

// Shapes match without their spaces, and as (1, 2) or 1x2 too.
function wordsOf(query) {
  const words = query.toLowerCase().replace(/\s*,\s*/g, ',').match(/\[[^\]]*\]?|\S+/g) ?? [];
  return words.map((word) => ({
    ofName: word,
    ofShape: word.replace(/\s/g, '').replace(/^\((\d+(?:,\d+)*),?\)$/, '[$1]').replace(/^\d+(?:x\d+)+$/, (sizes) => sizes.replaceAll('x', ',')),
  }));
}

class TensorList {
  constructor(app) {
    this.app = app;
    this.list = byId('tensors');
    this.search = byId('search');
    this.isFiltered = app.page.filter.length > 0;
    this.start = 0;
    this.keyOf = memoize((tensor) => printable([
      tensor.id, tensor.name, tensor.node?.op, ...tensor.ports.map(({name}) => name)].join(' ')).toLowerCase());

    this.search.addEventListener('input', () => {
      this.find();
      this.turnTo(0);
      app.remember();
    });
    this.search.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
      event.preventDefault();
      this.moveTo(0);
    });
    addEventListener('keydown', (event) => {
      if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target === this.search) return;
      event.preventDefault();
      this.search.focus();
      this.search.select();
    });
    this.list.addEventListener('keydown', (event) => {
      const row = [...this.list.children].indexOf(event.target);
      const at = row < 0 ? this.matches.indexOf(app.place) : this.start + row;
      const to = {ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: this.matches.length - 1}[event.key];
      if (to === undefined || event.altKey) return;
      event.preventDefault();
      this.moveTo(to);
    });
    const turns = {
      first: () => 0,
      previous: () => this.start - ROWS_IN_PAGE,
      next: () => this.start + ROWS_IN_PAGE,
      last: () => this.matches.length - 1,
    };
    for (const [name, rowOf] of Object.entries(turns))
      byId(`${name}-page`).addEventListener('click', () => this.turnTo(rowOf()));
  }

  // After the sizes or the model have changed.
  show() {
    const top = this.list.scrollTop;
    this.find();
    this.turnTo(this.start);
    this.list.scrollTop = top;
  }

  find() {
    const {page, model, links} = this.app;
    const words = wordsOf(this.search.value);
    const typeKeyOf = memoize(({dtype, shape, state}) => (shape === null ? `${dtype} ${state ?? 'unknown rank'}` :
      [dtype, ...[shape.map((size) => size ?? '?'), links.valuesOf(shape)].map((sizes) => `[${sizes}]`.replaceAll(' ', ''))].join(' ')).toLowerCase());
    const chosen = this.isFiltered ? model.data.chosen.map((index) => model.tensors[index]) : model.tensors;
    this.matches = chosen.filter((tensor) => words.every(({ofName, ofShape}) =>
      typeKeyOf(tensor.type).includes(ofShape) || this.keyOf(tensor).includes(ofName)));

    const all = countText(model.tensors.length, 'tensor');
    fill(byId('count'), this.matches.length === model.tensors.length ? all : `${numberText(this.matches.length)} of ${all}`);
    fill(byId('filtered'), this.isFiltered && [
      'Listing only what ', span('code', page.filter.map((part) => `--filter ${shellWord(part)}`).join(' ')), ' chooses. ',
      button('List all', () => {
        this.isFiltered = false;
        this.show();
        this.reveal(this.app.place);
        this.search.focus();
      }),
    ]);
  }

  // Shows a full page that starts at that row, or as near to it as can be.
  turnTo(row) {
    const count = this.matches.length;
    this.start = Math.max(Math.min(row, count - ROWS_IN_PAGE), 0);
    const end = Math.min(this.start + ROWS_IN_PAGE, count);
    fill(this.list, count === 0 ? paragraph('faint', 'No tensor matches.') :
      this.matches.slice(this.start, end).map((tensor) => this.rowOf(tensor)));
    this.list.scrollTop = 0;
    this.mark();
    byId('pages').hidden = count <= ROWS_IN_PAGE;
    fill(byId('page-rows'), `${numberText(this.start + 1)}\u2013${numberText(end)}`);
    for (const name of ['first', 'previous']) byId(`${name}-page`).ariaDisabled = this.start === 0;
    for (const name of ['next', 'last']) byId(`${name}-page`).ariaDisabled = end === count;
  }

  rowOf(tensor) {
    const {id, name, node, type} = tensor;
    return this.app.links.to(tensor, 'tensor',
      span('code name', pathText(shortened(id, 2 * LONGEST_LINK)), name && [' ', pathText(shortened(name, LONGEST_LINK))]),
      span('faint', `${node?.op ?? (tensor.isConstant ? 'constant' : '')} ${type.dtype}`), ' ',
      this.app.links.shapesOf(tensor));
  }

  // Returns the selected row, if this page has it.
  mark() {
    const rows = [...this.list.querySelectorAll('a')];
    const selected = rows.find((row, i) => this.matches[this.start + i] === this.app.place);
    for (const row of rows) {
      row.tabIndex = row === (selected ?? rows[0]) ? 0 : -1;
      row.ariaCurrent = row === selected;
    }
    return selected;
  }

  // Brings a row that is out of view to the middle. Scrolls the list alone, and
  // not the page around it.
  reveal(place) {
    const at = this.matches.indexOf(place);
    if (at >= 0 && (at < this.start || at >= this.start + ROWS_IN_PAGE)) this.turnTo(at - ROWS_IN_PAGE / 2);
    const row = this.mark();
    if (!row) return;
    const {scrollTop, clientHeight} = this.list;
    if (row.offsetTop >= scrollTop && row.offsetTop + row.offsetHeight <= scrollTop + clientHeight) return;
    const room = Math.max(clientHeight - row.offsetHeight, 0);
    this.list.scrollTop = [...this.list.children].find(({offsetTop}) => offsetTop >= row.offsetTop - room / 2).offsetTop;
  }

  moveTo(row) {
    if (!this.matches[row]) return;
    this.app.select(this.matches[row]);
    this.app.remember();
    this.mark().focus();
  }
}
