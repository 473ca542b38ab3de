// What `tshape infer` prints: ports, valid sizes, problems and gaps.

const MOST_CLASH_ORIGINS = 2;

function showFindings(app) {
  const {page, model, links, evaluate} = app;
  for (const kind of ['inputs', 'outputs']) {
    showList(kind, model.data[kind], (port) => [
      span('', port.tensor ? links.named(port.tensor, port.name) : port.name),
      span('code faint', port.dtype ?? '?'),
      span('', links.shapes(port), port.value && [' holding ', links.shapes({shape: port.value})]),
    ]);
  }
  showValidSizes(app);

  const problems = model.errors.concat(model.data.diagnostics.filter(({severity}) => severity !== 'error'));
  const gaps = model.cannotRun ? [] : model.data.gaps.concat(model.data.has_more_gaps ? [null] : []);
  const decided = model.data.symbols.filter(({kind}) => kind === 'data');
  byId('findings').hidden = problems.length + gaps.length + decided.length === 0;
  showListIfAny('problems', problems, (problem) => [
    span(problem.severity, problem.severity),
    element('div', 'rest', problem.node !== null && links.toLabel(problem.node, problem.op), problemLines(app, problem)),
  ], '');
  showListIfAny('gaps', gaps, (gap) => (gap === null ? span('faint', 'and more') :
    [gap.node === null ? span('', 'an input') : links.toLabel(gap.node, gap.op), span('', gap.reason)]));
  showListIfAny('data-symbols', decided, ({name, min, max}) => [
    span('code shape', [min, name, max].filter((part) => part !== null).join(' <= ')),
    span('code', typeof max === 'string' && evaluate(max) !== null && `at most ${evaluate(max)}`),
  ]);

  const general = app.general.data;
  const tied = general.taken_as_equal.join(', ');
  fill(byId('notes'), [
    ...page.notes,
    tied && `Taken as equal where they meet, although a 1 would broadcast too: ${tied}.`,
    general.judge?.are_narrower && 'Other sizes may run too, such as those that empty a tensor.',
    !model.data.is_whole && 'The model makes too many calls to show them all.',
  ].filter(Boolean).map((note) => paragraph('', note)));
  byId('limits').hidden = byId('valid').hidden && byId('exact').hidden && !byId('notes').hasChildNodes();
}

function showValidSizes({general, links, judgement}) {
  const {judge, constraints} = general.data;
  const lines = judge?.lines ?? [];
  const needers = (labels) => span('faint', joined(labels.map((label) => (label ? links.toLabel(label) : 'assumed')), ', '));
  fill(byId('valid-title'), judge?.title);
  byId('valid').hidden = byId('valid-title').hidden = lines.length === 0;
  showList('valid', lines, ({symbols, values, nodes}) => [span('code', symbols), span('code shape', values), needers(nodes)]);

  const truthOf = evaluator(judgement.sizes ?? new Map());
  const marks = new Map([[1n, ['good', 'holds']], [0n, ['error', 'breaks']], [null, ['faint', 'open']]]);
  byId('exact').hidden = constraints.length === 0;
  showList('constraints', constraints, ({expr, node}) =>
    [span(...marks.get(truthOf(expr))), span('code shape', expr), needers([node])]);
}

// The message, and where the sizes that clash come from.
function problemLines({model, links}, {message, inside = [], sizes = []}) {
  const withLink = (origin) => {
    if (!('tensor' in origin)) return {...origin, link: links.toLabel(origin.node, origin.op)};
    const [tensor] = model.tensorsCalled(origin.tensor);
    return {...origin, link: tensor ? links.named(tensor, origin.name) : origin.name};
  };
  const clashLine = (clash) => {
    // A formula has the constants in it.
    const inputs = clash.formula ? clash.origins.filter(({kind}) => kind === 'input') : [];
    const origins = inputs.length > 0 ? inputs : clash.origins;
    const at = /^\w+$/.test(clash.formula) ? '' : ` at ${sizesText(sizesOf(clash.at))}`;
    return paragraph('',
      span('code shape', String(clash.size ?? '?')), `, ${partText(clash)} of operand ${clash.input},`,
      clash.formula && [' is ', span('code shape', clash.formula), `${at}, and`],
      origins.length > 0 && ' comes from ',
      joined(origins.slice(0, MOST_CLASH_ORIGINS).map((origin) => links.origin(withLink(origin))), ' and '),
      origins.length > MOST_CLASH_ORIGINS && ', among others');
  };
  return [
    paragraph('', message),
    inside.toReversed().map(({node, op}) => paragraph('faint', 'inside ', links.toLabel(node, op))),
    sizes.map(clashLine),
  ];
}
