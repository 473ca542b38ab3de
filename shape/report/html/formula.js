'use strict';

// Evaluates the Python expressions that tshape prints, on BigInt. A truth is 1n
// or 0n. Null is a value that is not known, and spreads to whatever needs it.

function floorDivide(a, b) {
  if (b === 0n) return null;
  return a / b - BigInt(a % b !== 0n && (a < 0n) !== (b < 0n));
}

const ifKnown = (operate) => (a, b) => (a === null || b === null ? null : operate(a, b));
const comparison = (test) => ifKnown((a, b) => BigInt(test(a, b)));

// From the loosest to the tightest. No comparison is printed as a chain.
const OPERATORS = [
  {
    or: (a, b) => (a || b ? 1n : a === null ? a : b),
  },
  {
    and: (a, b) => (a === 0n || b === 0n ? 0n : a && b),
  },
  {
    '==': comparison((a, b) => a === b),
    '!=': comparison((a, b) => a !== b),
    '<=': comparison((a, b) => a <= b),
    '>=': comparison((a, b) => a >= b),
    '<': comparison((a, b) => a < b),
    '>': comparison((a, b) => a > b),
  },
  {
    '+': ifKnown((a, b) => a + b),
    '-': ifKnown((a, b) => a - b),
  },
  {
    '*': ifKnown((a, b) => a * b),
    '//': ifKnown(floorDivide),
    '%': ifKnown((a, b) => (b === 0n ? null : a - b * floorDivide(a, b))),
  },
].map((level) => new Map(Object.entries(level)));

const FUNCTIONS = new Map([
  ['min', ifKnown((a, b) => (a < b ? a : b))],
  ['max', ifKnown((a, b) => (a > b ? a : b))],
]);

// Returns the names of its symbols, and `at`, a function of a Map of their
// values. What cannot be read has no value.
function parseFormula(text) {
  const tokens = text.match(/\w+|\/\/|[=!<>]=|\S/g) ?? [];
  const symbols = new Set();
  let next = 0;
  let isReadable = true;
  const accept = (token) => tokens[next] === token && ++next;
  const expect = (token) => accept(token) || (isReadable = false);
  const apply = (operate, left, right) => (values) => operate(left(values), right(values));
  const constant = (value) => () => value;

  function expression(level = 0) {
    if (level === OPERATORS.length) return operand();
    let left = expression(level + 1);
    while (OPERATORS[level].has(tokens[next])) {
      left = apply(OPERATORS[level].get(tokens[next++]), left, expression(level + 1));
    }
    return left;
  }

  function inBrackets(combine) {
    let result = expression();
    while (combine && accept(',')) result = apply(combine, result, expression());
    expect(')');
    return result;
  }

  function operand() {
    const token = tokens[next++] ?? '';
    if (token === '-') return apply(ifKnown((a, b) => a * b), constant(-1n), operand());
    if (token === '(') return inBrackets();
    if (FUNCTIONS.has(token) && expect('(')) return inBrackets(FUNCTIONS.get(token));
    if (/^\d+$/.test(token)) return constant(BigInt(token));
    if (token === 'True' || token === 'False') return constant(BigInt(token === 'True'));
    isReadable &&= /^\w+$/.test(token);
    symbols.add(token);
    return (values) => values.get(token) ?? null;
  }

  const at = expression();
  return {symbols, at: isReadable && next === tokens.length ? at : constant(null)};
}

function memoize(compute) {
  const results = new Map();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key);
  };
}

// Of a size as the JSON has it: an integer, an expression or null.
const formulaOf = memoize((size) => parseFormula(String(size ?? '?')));

// A function from such a size to its value.
function evaluator(values) {
  return memoize((size) => formulaOf(size).at(values));
}

