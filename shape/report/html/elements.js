// Text and elements. What a model names reaches the page only as text nodes.

const MOST_ROWS = 50;

const byId = (id) => document.getElementById(id);

// As the terminal's report: \xNN for controls, and marks that reorder a line.
function printable(text) {
  return text.replace(/[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, (character) =>
    encodeURIComponent(character).toLowerCase().replaceAll('%', '\\x'));
}

function element(tag, className, ...children) {
  const result = document.createElement(tag);
  result.className = className;
  for (const child of children) result.append(child instanceof Node ? child : printable(child ?? ''));
  return result;
}

function setText(id, text) {
  byId(id).textContent = printable(text);
}

// Each cell is a text and, perhaps, its class.
function tableRow(cells) {
  return element('tr', '', ...cells.map(([text, className = '']) => element('td', className, text)));
}

// A long list is cut short until its button is pressed.
function showList(id, items, cellsOf, most = MOST_ROWS) {
  const list = byId(id);
  const table = element('table', '');
  for (const item of items.slice(0, most)) table.append(tableRow(cellsOf(item)));
  list.replaceChildren(items.length > 0 ? table : element('span', 'faint', 'None'));
  if (items.length <= most) return;
  const button = element('button', '', `Show all ${numberText(items.length)}`);
  button.addEventListener('click', () => {
    showList(id, items, cellsOf, Infinity);
    list.tabIndex = 0;
    list.focus();
  });
  list.append(button);
}

const numberText = (number) => number.toLocaleString('en-US');

const countText = (count, noun) => `${numberText(count)} ${noun}${Number(count) === 1 ? '' : 's'}`;

function bytesText(bytes) {
  let scaled = Number(bytes);
  let unit = -1;
  for (; scaled >= 1024 && unit < 5; ++unit) scaled /= 1024;
  const exact = countText(bytes, 'byte');
  return unit < 0 ? exact : `${scaled.toFixed(1)} ${'KMGTPE'[unit]}iB (${exact})`;
}

// A size that `evaluate` has no value for stays a formula.
function shapeText({shape, state}, evaluate = () => null) {
  if (shape === null) return state ?? 'unknown rank';
  return `[${shape.map((size) => evaluate(size) ?? size ?? '?').join(', ')}]`;
}

// The shape as it was inferred, and at the sizes in the boxes if that says more.
function shapeCells(tensor, evaluate) {
  const general = shapeText(tensor);
  const particular = shapeText(tensor, evaluate);
  const style = tensor.state === 'failed' ? 'error' : tensor.shape ? 'shape' : 'faint';
  return [[general, style], [particular === general ? '' : particular]];
}

function nodeText(page, {node, op}) {
  if (node === null) return '';
  let text = node;
  if (page.numbers_nodes) {
    const [subgraph, operator] = node.split(':');
    text = `operator ${operator}` + (subgraph === '0' ? '' : ` of subgraph ${subgraph}`);
  }
  return op ? `${text} (${op})` : text;
}

