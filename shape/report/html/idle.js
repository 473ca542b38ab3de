// The nodes and tensors that do not run at some sizes, because a branch or a
// loop that depends on those sizes leaves them out.
function idleAt({nodes, tensors, data}, evaluate) {
  const idle = new Set();
  if (data.choices.length === 0) return idle;
  const [merges, backEdges] = [data.merges, data.back_edges].map((indices) => new Set(indices.map((index) => nodes[index])));
  const insideOf = Map.groupBy(nodes, (node) => node.caller);
  const pending = [];
  const add = (place) => {
    if (place && !idle.has(place)) pending.push(place);
    if (place) idle.add(place);
  };

  for (const [index, formula, ways, kind] of data.choices) {
    const value = evaluate(data.sizes[formula]);
    if (value === null) continue;
    const way = value < 0n || value >= ways ? ways - 1 : Number(value);
    const node = nodes[index];
    if (kind === 'switch') {
      node.outputIndices.forEach((output, port) => port !== way && add(tensors[output]));
    } else {
      for (const inner of insideOf.get(node) ?? [])
        if (kind === 'loop' ? inner.region > way : inner.region !== way) add(inner);
    }
  }

  const carriesNothing = (input) => !input || idle.has(input) || backEdges.has(input.node);
  while (pending.length > 0) {
    const place = pending.pop();
    const next = isTensor(place) ? place.users.filter((user) => !merges.has(user) || user.inputs.every(carriesNothing)) :
      place.outputs.concat(insideOf.get(place) ?? []);
    next.forEach(add);
  }
  return idle;
}
