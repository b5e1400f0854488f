// What the charts share: a frame, scales and axes.

const PLOT = { width: 360, height: 150, left: 38, right: 354, top: 8, bottom: 130 };

// The frame of a chart, already in the element that holds it and its readout.
function plotFrame(label) {
  const frame = svg('svg', {
    class: 'plot',
    viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
    role: 'application',
    tabindex: 0,
    'aria-label': `${label}. The left and right arrow keys read its points.`,
  });
  div('chart', frame, html('div', { class: 'readout', role: 'status' }));
  return frame;
}

const scale = (low, high, from, to) => value => from + ((value - low) / (high - low)) * (to - from);
const pathThrough = points =>
  'M' + points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join('L');
const upright = (x, style) =>
  svg('line', { class: style, x1: x, x2: x, y1: PLOT.top, y2: PLOT.bottom });
const bottomLabel = (x, anchor, text) =>
  svg('text', { x, y: PLOT.height - 5, 'text-anchor': anchor }, text);

function roundTicks(low, high) {
  const rough = (high - low) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough);
  const first = Math.ceil(low / step);
  return [0, 1, 2, 3, 4, 5, 6].map(index => (first + index) * step).filter(tick => tick <= high);
}

const valueAxis = (low, high, y, divisor) =>
  roundTicks(low, high).flatMap(tick => [
    svg('line', { class: 'rule', x1: PLOT.left, x2: PLOT.right, y1: y(tick), y2: y(tick) }),
    svg(
      'text',
      { x: PLOT.left - 5, y: y(tick) + 3.5, 'text-anchor': 'end' },
      formatNumber(tick / divisor),
    ),
  ]);
