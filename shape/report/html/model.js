// One inference as objects, from the tables that html_graph.cc writes. A size
// is as the JSON has it: an integer, an expression or null.

const PART_KINDS = ['axis', 'element', 'axis', 'rank'];

const NOBODY = Object.freeze([]);

// Appends to a list that starts as NOBODY, which saves most tensors an array.
function appendTo(owner, key, item) {
  if (owner[key] === NOBODY) owner[key] = [];
  if (owner[key].at(-1) !== item) owner[key].push(item);
}

class Model {
  constructor(page, data) {
    this.page = page;
    this.data = data;
    this.types = data.types.map(({dtype, state, sizes}) =>
      ({dtype: dtype ?? '?', state, shape: sizes?.map((size) => data.sizes[size]) ?? null}));

    let start = 0;
    this.tensors = data.tensors.map(([id, type, isConstant, caller, name = ''], index) => {
      const tensor = {
        index, id, name, isConstant, caller, start, type: this.types[type],
        node: null, users: NOBODY, passedFrom: NOBODY, passedTo: NOBODY, ports: NOBODY,
      };
      if (!tensor.type.state) start += tensor.type.shape?.length ?? 1;
      return tensor;
    });

    const tensorAt = (index) => this.tensors[index] ?? null;
    this.nodes = [];
    for (const [label, op, inputs, outputs, caller, region = 0] of data.nodes) {
      const node = {
        label, region, op: data.ops[op], caller: this.nodes[caller] ?? null,
        inputs: inputs.map(tensorAt), outputIndices: outputs, outputs: outputs.map(tensorAt).filter(Boolean),
      };
      for (const input of node.inputs) if (input) appendTo(input, 'users', node);
      for (const output of node.outputs) output.node = node;
      this.nodes.push(node);
    }
    for (const tensor of this.tensors) tensor.caller = this.nodes[tensor.caller] ?? null;
    for (const [from, to] of data.passages) {
      appendTo(this.tensors[from], 'passedTo', this.tensors[to]);
      appendTo(this.tensors[to], 'passedFrom', this.tensors[from]);
    }
    for (const kind of ['input', 'output']) {
      data[`${kind}s`].forEach((port, i) => {
        Object.assign(port, {kind, tensor: tensorAt(data[`${kind}_tensors`][i])});
        if (port.tensor) appendTo(port.tensor, 'ports', port);
      });
    }
    this.errors = data.diagnostics.filter(({severity}) => severity === 'error');
    this.cannotRun = this.errors.length > 0 && !page.errors_were_warnings;
  }

  // A name can stand for several: a TFLite subgraph has one for all its calls.
  nodesCalled(label) {
    this.nodesByLabel ??= Map.groupBy(this.nodes, (node) => node.label);
    return this.nodesByLabel.get(label) ?? NOBODY;
  }

  tensorsCalled(id) {
    this.tensorsById ??= Map.groupBy(this.tensors, (tensor) => tensor.id);
    return this.tensorsById.get(id) ?? NOBODY;
  }

  // Of several nodes with a finding's label, one that failed.
  findNode(label) {
    const nodes = this.nodesCalled(label);
    return nodes.find(({outputs}) => outputs[0]?.type.state === 'failed') ?? nodes[0] ?? null;
  }

  // The first output, or the tensor that calls and copies only pass on as it.
  firstResult() {
    const seen = new Set();
    let tensor = this.data.outputs[0]?.tensor ?? this.tensors[0];
    while (tensor && !seen.has(tensor)) {
      seen.add(tensor);
      tensor = tensor.passedFrom[0] ?? ((tensor.node?.op === 'Identity' && tensor.node.inputs[0]) || tensor);
    }
    return tensor;
  }

  nodeName(label) {
    if (!this.page.numbers_nodes) return label;
    const [subgraph, operator] = label.split(':');
    return `operator ${operator}` + (subgraph === '0' ? '' : ` of subgraph ${subgraph}`);
  }

  // As its users know it.
  tensorName(tensor) {
    const input = tensor.ports.find(({kind}) => kind === 'input');
    return input?.name ?? ((this.page.numbers_nodes && tensor.name) || tensor.id);
  }

  // For each axis, or for an unknown rank, the stop at which its trace starts.
  startsOf(tensor) {
    const count = tensor.type.state ? 0 : tensor.type.shape?.length ?? 1;
    return this.data.starts.slice(tensor.start, tensor.start + count);
  }

  // Gathers the origins and steps behind a stop, in the order of `explain`.
  trace(start) {
    const trace = {origins: [], steps: [], isCut: false};
    const seen = new Set();
    let isFirstWay = true;
    for (const pending = [start]; pending.length > 0;) {
      const position = pending.pop();
      trace.isCut ||= position < 0;
      if (position < 0 || seen.has(position)) {
        isFirstWay = false;
        continue;
      }
      seen.add(position);
      const [index, sources, ...rest] = this.data.stops[position];
      const tensor = this.tensors[index];
      if (rest.length > 1) {
        const origin = this.originAt(tensor, ...rest);
        if (origin.tensor || !seen.has(origin.node)) trace.origins.push(origin);
        seen.add(origin.node);
      }
      isFirstWay &&= rest.length <= 1 && sources.length > 0;
      if (isFirstWay && rest.length === 1) trace.steps.push({tensor, size: this.data.sizes[rest[0]]});
      for (const source of sources.toReversed()) pending.push(source);
    }
    trace.steps.reverse();
    trace.origins = trace.origins.slice(0, 1).concat(trace.origins.slice(1).sort((a, b) => a.order - b.order));
    return trace;
  }

  originAt(tensor, order, partKind, index) {
    const kind = this.page.origins[order].key;
    if (['input', 'variable', 'constant'].includes(kind)) return {kind, order, tensor, [PART_KINDS[partKind]]: index};
    // An argument's origin is the node that calls its function.
    return {kind, order, node: tensor.node ?? tensor.caller};
  }
}
