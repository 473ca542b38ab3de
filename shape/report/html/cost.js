// What `tshape cost` counts, as formulas and at the sizes in the boxes.

const FIRST_TERMS = 6;
// Beyond this, a list has the number alone, and the selection has the formula.
const LONGEST_LISTED_FORMULA = 80;

// The counts without the operators that do not run at the sizes in the boxes.
// The sums that this changes become numbers, which are added to `sizes`.
function costOfRun({model, evaluate, idle}) {
  const {cost, sizes} = model.data;
  const operators = cost?.operators.filter(([, , node]) => !idle.has(model.nodes[node]));
  if (!cost || operators.length === cost.operators.length) return {cost, sizes};
  const known = operators.filter(([macs, parameters]) => [macs, parameters].every((size) => sizes[size] === null || evaluate(sizes[size]) !== null));
  if (known.length < operators.length) return {cost, sizes};
  const more = [...sizes];
  const sumOf = (rows, column) => more.push(String(rows.reduce((sum, row) => sum + (evaluate(sizes[row[column]]) ?? 0n), 0n))) - 1;
  const types = [...Map.groupBy(operators, ([, , node]) => model.nodes[node]?.op ?? '?')].map(([op, rows]) =>
    [sumOf(rows, 0), sumOf(rows, 1), op, rows.length, rows.filter((row) => row.length > 3).length]);
  return {cost: {...cost, operators, types, macs: [sumOf(operators, 0)]}, sizes: more};
}

function showCost(app) {
  const {model, links, evaluate} = app;
  const {cost, sizes} = costOfRun(app);
  byId('cost').hidden = !cost;
  fill(byId('no-cost'), !cost && `Not counted: ${model.data.why_no_cost}.`);
  if (!cost) return;

  const valueAt = (size) => evaluate(sizes[size]);
  const sumOf = (terms) => (terms.some((term) => valueAt(term) === null) ? null : terms.reduce((sum, term) => sum + valueAt(term), 0n));
  const total = (terms, column) => {
    const sum = sumOf(terms);
    const leavesOut = cost.operators.some((row) => sizes[row[column]] === null);
    return [
      sum !== null && element('b', '', largeText(sum)),
      leavesOut && span('warning', sum !== null && ', ', 'besides the unknown below'),
      (sum === null || terms.some((term) => formulaOf(sizes[term]).symbols.size > 0)) &&
        appendItems(element('div'), terms, (term, i) =>
          paragraph('', i > 0 && span('code faint', '+\u00a0'), links.amount(sizes[term], numberText)), FIRST_TERMS),
    ];
  };
  fill(byId('cost-totals'),
    fact('Parameters', total(cost.parameters, 1)),
    fact(cost.worst_case ? 'Multiply-adds, at most' : 'Multiply-adds', total(cost.macs, 0)));
  fill(byId('cost-caveats'),
    'These are the multiply-adds of convolutions, matrix products and their like, without biases or activations.',
    cost.worst_case && ' Where a size, a number of trips or a branch is not fixed, the costliest is taken.');

  showListIfAny('cost-unknown', cost.operators.filter((row) => row.length > 3), (row) =>
    [span('', links.toNode(model.nodes[row[2]])), span('', whyUnknown(app, row))]);

  const allMacs = sumOf(cost.macs);
  const costRow = (name, [macs, parameters]) => {
    const value = valueAt(macs);
    const share = value > 0n && allMacs > 0n ? Number(value) / Number(allMacs) : null;
    const isLong = value !== null && String(sizes[macs]).length > LONGEST_LISTED_FORMULA;
    const counts = [
      value !== 0n && sizes[macs] !== null && [links.amount(isLong ? String(value) : sizes[macs], numberText), ' ', span('whole', 'multiply-adds')],
      valueAt(parameters) !== 0n && sizes[parameters] !== null && [links.amount(sizes[parameters], numberText), ' parameters'],
    ];
    return [
      element('div', 'bar', name, share !== null && span('share', `${(100 * share).toFixed(1)}%`)),
      share !== null && meterOf(share),
      element('div', 'faint', joined(counts.filter(Boolean), ', ')),
    ];
  };
  // A formula without a value comes before no multiply-adds at all.
  const ranks = sizes.map((size) => (size === null ? 0 : Number(evaluate(size) ?? 0.5)));
  const costliestFirst = (rows) => rows.filter(([macs, parameters]) => ranks[macs] + ranks[parameters] > 0)
    .sort((a, b) => ranks[b[0]] - ranks[a[0]] || ranks[b[1]] - ranks[a[1]]);
  showListIfAny('cost-types', costliestFirst(cost.types), (row) => {
    const [, , op, count, unknown] = row;
    const nodes = `${countText(count, 'operator')}${unknown > 0 ? `, ${numberText(unknown)} unknown` : ''}`;
    return costRow(span('', element('b', '', op), span('faint', ` (${nodes})`)), row);
  }, 'costs');
  showListIfAny('cost-operators', costliestFirst(cost.operators), (row) =>
    costRow(span('', links.toNode(model.nodes[row[2]])), row), 'costs');
}

function meterOf(share) {
  const meter = element('div', 'meter');
  meter.style.width = `${100 * Math.min(share, 1)}%`;
  return meter;
}

function whyUnknown({model: {data: {sizes}}, links}, [macs, , , why, each]) {
  return [why, sizes[macs] === null && sizes[each] !== null && ['; each makes ', links.amount(sizes[each], numberText), ' multiply-adds']];
}

// The selected operator's own counts.
function costFacts(app, node) {
  const {nodes, data: {cost, sizes}} = app.model;
  const row = cost?.operators.find(([, , index]) => nodes[index] === node);
  return row && ['Multiply-adds', 'Parameters'].map((title, column) => {
    const count = sizes[row[column]];
    return count !== 0 && fact(title, count === null ? span('warning', 'unknown: ', whyUnknown(app, row)) : app.links.amount(count, numberText));
  });
}
