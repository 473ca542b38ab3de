// The plot of live activations. Pointing at it reads an operator's bytes; a
// click or a key also lists the tensors that are live there.

const MOST_COLUMNS = 1000;

class MemoryPlot {
  constructor(app) {
    this.app = app;
    const plot = byId('plot');
    const stepUnder = ({clientX}) => {
      const {left, width} = plot.getBoundingClientRect();
      return this.within(Math.floor((clientX - left) / width * this.steps.length));
    };
    plot.addEventListener('pointermove', (event) => this.pointAt(stepUnder(event)));
    plot.addEventListener('pointerleave', () => this.pointAt(this.step));
    plot.addEventListener('pointerdown', (event) => this.choose(stepUnder(event)));
    plot.addEventListener('keydown', (event) => {
      const leap = Math.ceil(this.steps.length / 10);
      const by = {ArrowLeft: -1, ArrowRight: 1, PageDown: -leap, PageUp: leap, Home: -Infinity, End: Infinity}[event.key];
      if (event.key === 'Enter') plot.parentNode.querySelector('#readout a')?.click();
      if (by === undefined || event.altKey) return;
      event.preventDefault();
      this.choose(this.within(this.step + by));
    });
  }

  within(step) {
    return Math.min(Math.max(step, 0), this.steps.length - 1);
  }

  show() {
    const {model, evaluate, idle} = this.app;
    const {memory, sizes} = model.data;
    byId('chart').hidden = true;
    fill(byId('totals'), memory && this.totals(memory));
    fill(byId('caveats'), memory && this.caveats(memory));
    if (!memory) return fill(byId('peak'), `Not measured: ${model.data.why_no_memory}.`);

    this.steps = memory.steps;
    // A tensor of a branch that is left out may be counted at a step that runs.
    this.buffers = memory.buffers.filter(([tensor]) => !idle.has(model.tensors[tensor]));
    const changes = new Array(this.steps.length + 2).fill(0n);
    for (const [tensor, bytes, first, last] of idle.size > 0 ? memory.buffers : []) {
      const spared = idle.has(model.tensors[tensor]) && first <= last ? evaluate(sizes[bytes]) ?? 0n : 0n;
      changes[first] += spared;
      changes[last + 1] -= spared;
    }
    let spared = 0n;
    this.live = this.steps.map(([node, bytes], step) => {
      spared += changes[step];
      const all = evaluate(sizes[bytes]);
      return idle.has(model.nodes[node]) ? 0n : all === null ? null : all - spared;
    });
    if (this.steps.some(([, bytes], step) => sizes[bytes] !== null && this.live[step] === null))
      return fill(byId('peak'), 'The plot needs sizes that work in the boxes.');
    this.top = this.live.reduce((best, bytes, step) => (bytes > this.live[best] ? step : best), 0);
    if (!this.live[this.top]) return fill(byId('peak'), 'No activation of known size takes any bytes.');

    byId('chart').hidden = false;
    const isWorstCase = memory.has_alternatives || idle.size > 0 || memory.buffers.some(([, , , , isBound]) => isBound);
    fill(byId('peak'), isWorstCase ? 'Peak in the worst case: ' : 'Peak: at least ', element('b', '', bytesText(this.live[this.top])), ', at ', this.linkTo(this.top));
    this.draw();
    this.choose(this.top);
  }

  totals(memory) {
    const {links, model: {data: {sizes}}} = this.app;
    const titles = {weights: 'Weights', copies: 'Converted weights', variables: 'Variables', inputs: 'Inputs', outputs: 'Outputs'};
    return Object.entries(titles).map(([key, title]) => {
      const {bytes, tensors, unknown} = memory[key];
      return tensors > 0 && fact(title, links.amount(sizes[bytes], bytesText),
        unknown > 0 && span('warning', `, besides ${countText(unknown, 'tensor')} of unknown size`));
    });
  }

  caveats({buffers, has_alternatives: hasAlternatives}) {
    return [
      'The peak is a lower bound on an arena, which also holds scratch space and gaps.',
      buffers.some(([, , , , isBound]) => isBound) && ' It takes each size that data decides at its upper bound.',
      hasAlternatives && ' It takes the costliest of the branches that may run.',
      this.app.idle.size > 0 && [' A run that leaves out a branch may free tensors sooner. For its own peak:', this.app.boxes.command('memory')],
    ];
  }

  linkTo(step) {
    return this.app.links.toNode(this.app.model.nodes[this.steps[step][0]]);
  }

  // A column that stands for several operators is as high as the highest. Above
  // one that leaves something out, a band reaches the top.
  draw() {
    const count = this.steps.length;
    const most = Number(this.live[this.top]);
    const width = Math.ceil(count / MOST_COLUMNS);
    const isUnknown = this.steps.map(([, , unknown], step) => unknown > 0 || this.live[step] === null);
    let area = 'M0 100';
    let bands = '';
    for (let step = 0; step < count; step += width) {
      const end = Math.min(step + width, count);
      const top = (100 - 100 * Math.max(...this.live.slice(step, end).map(Number)) / most).toFixed(1);
      area += `V${top}H${end}`;
      if (isUnknown.slice(step, end).includes(true)) bands += `M${step} 0H${end}V100H${step}Z`;
    }
    byId('area').setAttribute('d', `${area}V100Z`);
    byId('unknown-area').setAttribute('d', bands);
    byId('area').parentNode.setAttribute('viewBox', `0 0 ${count} 100`);
    byId('peak-mark').style.left = `${100 * (this.top + 0.5) / count}%`;
    byId('plot').ariaValueMax = count - 1;
    const unknown = isUnknown.filter(Boolean).length;
    fill(byId('unknown-legend'), unknown > 0 &&
      `Shaded: ${countText(unknown, 'operator')} with live tensors of unknown size, which the plot and the peak leave out.`);
  }

  pointAt(step) {
    const [, , unknown] = this.steps[step];
    const isIdle = this.app.idle.has(this.app.model.nodes[this.steps[step][0]]);
    const bytes = isIdle ? 'Nothing runs' : this.live[step] === null ? 'Unknown bytes' : bytesText(this.live[step]);
    const besides = unknown > 0 && span('warning', `, besides ${countText(unknown, 'tensor')} of unknown size,`);
    fill(byId('readout'), bytes, besides, ' at ', this.linkTo(step));
    byId('cursor').setAttribute('d', `M${step + 0.5} 0V100`);
  }

  choose(step) {
    const {model, links, evaluate} = this.app;
    const {sizes} = model.data;
    this.step = step;
    this.pointAt(step);
    Object.assign(byId('plot'), {ariaValueNow: step, ariaValueText: byId('readout').textContent});
    const live = this.buffers.filter(([, , first, last]) => first <= step && step <= last)
      .map(([index, bytes, , , isBound]) => ({tensor: model.tensors[index], bytes: evaluate(sizes[bytes]), isBound}))
      .sort((a, b) => Number(b.bytes ?? -1) - Number(a.bytes ?? -1));
    fill(byId('live-title'), `${countText(live.length, 'tensor')} live at `, step === this.top ? 'the peak' : this.linkTo(step));
    showList('live', live, ({tensor, bytes, isBound}) => [
      span('', tensor ? links.toTensor(tensor) : 'in a call that is left out'),
      span('', tensor && links.shapesOf(tensor)),
      bytes === null ? span('warning', 'unknown size') : span('', isBound > 0 && 'at most ', bytesText(bytes)),
    ]);
  }
}
