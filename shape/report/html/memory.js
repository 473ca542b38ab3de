// The plot of live activations. A slider lies over it, unseen, for the keyboard.

const MOST_COLUMNS = 1000;

class MemoryPlot {
  constructor(page, memory) {
    this.page = page;
    this.memory = memory;
    this.operators = memory.operators;
    this.slider = byId('step');
    this.slider.max = this.operators.length - 1;
    this.slider.addEventListener('input', () => this.pointAt(this.slider.valueAsNumber));
    this.slider.addEventListener('pointermove', ({offsetX}) => {
      const step = Math.floor(offsetX / this.slider.offsetWidth * this.operators.length);
      this.pointAt(Math.min(Math.max(step, 0), this.operators.length - 1));
    });
  }

  show(evaluate) {
    const {peak, weights, variables} = this.memory;
    const amount = (bytes) => (evaluate(bytes) === null ? `${bytes ?? '?'} bytes` : bytesText(evaluate(bytes)));
    const total = (title, {bytes, unknown}) => `${title}: ${unknown > 0 ? 'at least ' : ''}${amount(bytes)}.`;
    setText('caveats', [
      'The peak is a lower bound on an arena, which also holds scratch space and gaps.',
      peak.complete ? '' : 'It leaves out tensors of unknown size.',
      peak.worst_case ? 'It takes sizes that data decides at their bounds, and the costliest branches.' : '',
      total('Weights', weights),
      variables.tensors > 0 ? total('Variables', variables) : '',
    ].join(' '));

    this.live = this.operators.map(({bytes}) => evaluate(bytes));
    const needsSizes = this.operators.some(({bytes}, step) => bytes !== null && this.live[step] === null);
    const top = this.live.reduce((best, bytes, step) => (bytes > this.live[best] ? step : best), 0);
    byId('chart').hidden = needsSizes || !this.live[top];
    if (needsSizes) return setText('peak', 'The plot needs valid sizes in the boxes.');
    if (!this.live[top]) return setText('peak', 'No activation of known size takes any bytes.');

    byId('peak').replaceChildren(
      'Peak: at least ', element('b', '', bytesText(this.live[top])),
      element('span', '', `, at ${nodeText(this.page, this.operators[top])}`));
    this.drawArea(Number(this.live[top]));
    byId('peak-mark').style.left = `${100 * (top + 0.5) / this.live.length}%`;
    this.pointAt(top);
  }

  // A column that stands for several operators is as high as the highest.
  drawArea(most) {
    const steps = this.live.length;
    const width = Math.ceil(steps / MOST_COLUMNS);
    let path = 'M0 100';
    for (let step = 0; step < steps; step += width) {
      const bytes = Math.max(...this.live.slice(step, step + width).map(Number));
      path += `V${(100 - 100 * bytes / most).toFixed(1)}H${Math.min(step + width, steps)}`;
    }
    byId('area').setAttribute('d', `${path}V100Z`);
    byId('area').parentNode.setAttribute('viewBox', `0 0 ${steps} 100`);
  }

  pointAt(step) {
    const operator = this.operators[step];
    const bytes = this.live[step] === null ? 'unknown bytes' : bytesText(this.live[step]);
    const besides = operator.unknown > 0 ? `, besides ${operator.unknown} of unknown size` : '';
    const tensors = countText(operator.tensors - operator.unknown, 'tensor');
    setText('readout', `${bytes} in ${tensors}${besides}, at ${nodeText(this.page, operator)}`);
    this.slider.value = step;
    this.slider.setAttribute('aria-valuetext', byId('readout').textContent);
    byId('cursor').setAttribute('d', `M${step + 0.5} 0V100`);
  }
}

