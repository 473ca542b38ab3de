// What there is to say of the selection, besides its drawing.

const FIRST_LINKS = 5;

function showDetails(app, place) {
  const {model, links} = app;
  const tensor = isTensor(place) ? place : null;
  const node = tensor ? tensor.node : place;
  const tensorsFact = (title, tensors = []) => tensors.length > 0 &&
    fact(title, appendItems(element('div'), tensors, (one) =>
      element('div', '', links.toTensor(one), ' ', links.shapesOf(one)), FIRST_LINKS));
  const problems = model.data.diagnostics.filter((problem) => problem.node === node?.label);

  fill(byId('details'),
    element('dl', '',
      tensor && fact('Tensor', wholeName(tensor.id), tensor.name && [' ', wholeName(tensor.name)]),
      problems.slice(0, FIRST_LINKS).map((problem) =>
        fact(span(problem.severity, problem.severity === 'error' ? 'Error' : 'Warning'), problemLines(app, problem))),
      !app.idle.has(node) && costFacts(app, node),
      place.caller && fact('Inside', links.toNode(place.caller)),
      node && tensorsFact('Computed as', tensor?.passedFrom),
      tensorsFact('Passed in as', tensor?.passedTo.filter((to) => !to.node))),
    tensor && !app.idle.has(tensor) && tracesOf(app, tensor),
    element('dl', 'last', tensorsFact('Other outputs', node?.outputs.filter((output) => output !== tensor))));
}

// A long one opens on a click.
function wholeName(name) {
  const short = shortened(name, 2 * LONGEST_LINK);
  const whole = span('code', pathText(name));
  return short === name ? whole : element('details', '', element('summary', 'code', pathText(short)), whole);
}

function tracesOf(app, tensor) {
  const starts = app.model.startsOf(tensor);
  if (starts.length === 0) return null;
  const {shape} = tensor.type;
  const traces = appendItems(element('dl', 'traces'), starts, (start, axis) => element('div', '',
    element('dt', '', shape ? `Axis ${axis}` : 'The rank'),
    element('dd', '', traceLines(app, tensor, shape?.[axis] ?? null, app.model.trace(start)))), 2 * FIRST_LINKS);
  return [element('h3', '', 'Where its sizes come from'), traces];
}

function traceLines({links, boxes}, tensor, size, {origins, steps, isCut}) {
  const lines = (items, contentOf) =>
    appendItems(element('div'), items, (item) => paragraph('', contentOf(item)), FIRST_LINKS);
  return [
    element('div', 'result', links.amount(size)),
    lines(origins, (origin) => ['from ', links.origin(origin)]),
    lines(steps, (step) => ['after ', links.toNode(step.tensor.node, step.tensor), ': ', links.amount(step.size)]),
    isCut && [paragraph('', 'This page did not trace it to its end. To do so:'), boxes.command('explain', '--', shellWord(tensor.id))],
  ];
}
