// Text and elements. What a model names reaches the page only as text nodes.

const FIRST_ITEMS = 30;
const MORE_ITEMS = 500;

const byId = (id) => document.getElementById(id);

// As the terminal's report: \xNN for controls, and marks that reorder a line.
function printable(text) {
  return text.replace(/[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, (character) =>
    encodeURIComponent(character).toLowerCase().replaceAll('%', '\\x'));
}

// A child is a node, a text, a list of children, or something false for none.
function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child) parent.append(child instanceof Node ? child : printable(child));
  }
  return parent;
}

function element(tag, className, ...children) {
  const result = document.createElement(tag);
  if (className) result.className = className;
  return fill(result, children);
}

const span = (className, ...children) => element('span', className, children);
const paragraph = (className, ...children) => element('p', className, children);
const fact = (title, ...content) => [element('dt', '', title), element('dd', '', content)];

const joined = (parts, separator) => parts.map((part, i) => (i === 0 ? part : [separator, part]));

function button(text, onClick) {
  const result = element('button', '', text);
  result.addEventListener('click', onClick);
  return result;
}

// Appends the first items, and a button that appends more.
function appendItems(parent, items, elementOf, count = FIRST_ITEMS, start = 0) {
  // The button could as well be one more item.
  const end = items.length <= start + count + 1 ? items.length : start + count;
  for (let i = start; i < end; ++i) parent.append(elementOf(items[i], i));
  if (end === items.length) return parent;
  const more = element('div', 'more', button(`Show more (${numberText(items.length - end)} left)`, () => {
    const before = more.previousElementSibling;
    more.remove();
    appendItems(parent, items, elementOf, MORE_ITEMS, end);
    before.nextElementSibling.tabIndex = -1;
    before.nextElementSibling.focus();
  }));
  parent.append(more);
  return parent;
}

// A row has up to three cells, which make columns where there is room. A list
// that scrolls can be reached by the keyboard.
function showList(id, items, cellsOf, className = 'columns') {
  const list = fill(byId(id), appendItems(element('div', className), items, (item) => element('div', 'row', cellsOf(item))));
  list.setAttribute('role', 'group');
  scrollingLists.observe(list);
  makeReachable(list);
}

// Hides it with its heading if it is empty.
function showListIfAny(id, items, ...how) {
  byId(id).parentNode.hidden = items.length === 0;
  showList(id, items, ...how);
}

function makeReachable(list) {
  if (list.scrollHeight > list.clientHeight) {
    list.tabIndex = 0;
  } else {
    list.removeAttribute('tabindex');
  }
}

const scrollingLists = new ResizeObserver((changes) => changes.forEach(({target}) => makeReachable(target)));

const numberText = (number) => number.toLocaleString('en-US');

const countText = (count, noun) => `${numberText(count)} ${noun}${Number(count) === 1 ? '' : 's'}`;

function bytesText(bytes) {
  let scaled = Number(bytes);
  let unit = -1;
  for (; scaled >= 1024 && unit < 5; ++unit) scaled /= 1024;
  const exact = countText(bytes, 'byte');
  return unit < 0 ? exact : `${scaled.toFixed(1)} ${'KMGTPE'[unit]}iB (${exact})`;
}

// "3,857,973,248 (3.86 billion)".
function largeText(count) {
  const words = Number(count).toLocaleString('en-US', {notation: 'compact', compactDisplay: 'long', maximumSignificantDigits: 3});
  return count < 1e6 || count >= 1e15 ? numberText(count) : `${numberText(count)} (${words})`;
}

// "h = 40, w = 40", of a Map.
const sizesText = (sizes) => [...sizes].map(([name, value]) => `${name} = ${value}`).join(', ');

// Lines break between the parts of a path rather than inside a word.
const pathText = (path) => (path.length > 2000 ? path : path.split(/(?<=\w[/;.])/).map((part) => [part, element('wbr')]));

// The end of a path says the most. A converter that fuses nodes joins their
// paths with `;`, and the first is the result's.
function shortened(path, most) {
  if (path.length <= most) return path;
  const fused = path.indexOf(';');
  if (fused > 0) return `${shortened(path.slice(0, fused), most)};\u2026`;
  const end = path.slice(-most).replace(/^[\udc00-\udfff]/, '');
  return `\u2026${end.slice(Math.max(end.slice(0, -most / 2).search(/[/.]/), 0))}`;
}

// "[1, h]". Lines break between its sizes, and only if it fills a whole line.
function shapeElement(className, sizes) {
  const last = sizes.length - 1;
  const parts = sizes.map((size, i) => span('size', `${i === 0 ? '[' : ''}${size}${i === last ? ']' : ','}`));
  return span(`whole ${className}`, last < 0 ? '[]' : joined(parts, ' '));
}

const commandElement = (command) => element('code', 'command', command);

const shellWord = (word) => (/^[\w/.:=,%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
