// The table of tensors. Only the rows in view exist: the table stays put while
// an empty element scrolls behind it, whose position chooses the first row.

const ROWS_IN_VIEW = 20;
const PIXELS_PER_ROW = 40;
// Browsers limit an element's height.
const MOST_PIXELS = 8e6;
const LONGEST_NAME = 300;

class TensorTable {
  constructor(tensors) {
    this.tensors = tensors;
    this.matches = tensors;
    this.body = byId('tensors').tBodies[0];
    this.scroller = byId('scroller');
    this.keyOf = memoize((tensor) =>
      printable([tensor.id, tensor.name, tensor.op, tensor.dtype, shapeText(tensor)].join(' ')).toLowerCase());

    this.scroller.addEventListener('scroll', () => this.drawInView());
    addEventListener('resize', () => this.layOut());
    byId('search').addEventListener('input', () => this.search());
    addEventListener('keydown', (event) => {
      if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target === byId('search')) return;
      event.preventDefault();
      byId('search').focus();
    });
  }

  show(evaluate) {
    this.evaluate = evaluate;
    this.layOut();
  }

  search() {
    const words = byId('search').value.toLowerCase().match(/\S+/g) ?? [];
    this.matches = this.tensors.filter((tensor) => words.every((word) => this.keyOf(tensor).includes(word)));
    this.scroller.scrollTop = 0;
    this.layOut();
  }

  layOut() {
    const all = countText(this.tensors.length, 'tensor');
    const count = this.matches.length;
    setText('count', count === this.tensors.length ? all : `${numberText(count)} of ${all}`);
    byId('tensors').setAttribute('aria-rowcount', count + 1);

    // Rows wrap, so only drawing the last ones tells how many of them fit.
    this.lastStart = Math.max(count - ROWS_IN_VIEW, 0);
    this.draw(this.lastStart);
    let excess = byId('tensors').offsetHeight - this.scroller.clientHeight;
    for (const row of [...this.body.rows].slice(0, -1)) {
      if (excess > 0) ++this.lastStart;
      excess -= row.offsetHeight;
    }
    this.travel = Math.min(this.lastStart * PIXELS_PER_ROW, MOST_PIXELS);
    byId('extent').style.height = `${this.scroller.clientHeight + this.travel}px`;
    this.drawInView();
  }

  drawInView() {
    const fraction = Math.min(Math.max(this.scroller.scrollTop / (this.travel || 1), 0), 1);
    this.draw(Math.round(fraction * this.lastStart));
  }

  draw(start) {
    this.body.replaceChildren(...this.matches.slice(start, start + ROWS_IN_VIEW).map((tensor, i) => {
      const name = tensor.name ? `${tensor.id} ${tensor.name}` : tensor.id;
      const half = LONGEST_NAME / 2;
      const row = tableRow([
        [name.length > LONGEST_NAME ? `${name.slice(0, half)}\u2026${name.slice(-half)}` : name],
        [tensor.op],
        [tensor.dtype ?? '?', 'faint'],
        ...shapeCells(tensor, this.evaluate),
      ]);
      row.setAttribute('aria-rowindex', start + i + 2);
      return row;
    }));
  }
}

