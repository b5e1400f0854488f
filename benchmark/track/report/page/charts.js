// The charts of one run: intervals, method against method, and rate against size.

const describeParams = params =>
  Object.entries(params)
    .map(pair => pair.join('='))
    .join(' ');

// Returns a function that draws a result's interval. All share one logarithmic scale, on which
// twice as slow and twice as fast are equally far from the middle.
function intervalPlotter(results, threshold = 0) {
  const largest = results.reduce(
    (most, { change = 0 }) => Math.max(most, Math.abs(Math.log1p(change))),
    0,
  );
  const reach = Math.max(1.3 * largest, 4 * Math.log1p(threshold), 0.1);
  const share = change =>
    Math.max(0, Math.min(100, 50 + (50 * Math.log1p(Math.max(-1, change))) / reach));
  const x = change => `${share(change)}%`;
  return ({ change, change_low: low = change, change_high: high = change, verdict }) =>
    svg(
      'svg',
      {
        height: 22,
        class: VERDICT_TONES[verdict],
        role: 'img',
        'aria-label': formatChange(change),
      },
      svg('rect', {
        class: 'shade dim',
        x: x(-threshold),
        width: `${share(threshold) - share(-threshold)}%`,
        height: 22,
      }),
      svg('line', { class: 'dim', x1: '50%', x2: '50%', y1: 0, y2: 22 }),
      svg('line', { class: 'whisker', x1: x(low), x2: x(high), y1: 11, y2: 11 }),
      svg('circle', { cx: x(change), cy: 11, r: 4 }),
    );
}

function methodCard(group) {
  // Rates compare even where the work differs; a rate and a time compare by their seconds.
  const byRate = group.every(({ unit, is_time: isTime }) => !isTime && unit === group[0].unit);
  const cost = result => (byRate ? 1 / result.value : result.cost);
  const [fastest] = group.sort((a, b) => cost(a) - cost(b));
  const bars = group.flatMap(result => [
    span('', variantOf(result)),
    html('div', {
      class: result === fastest ? 'bar fastest' : 'bar',
      style: `width: ${(100 * cost(fastest)) / cost(result)}%`,
    }),
    span('number', formatValue(result.value, result.unit)),
    span(
      'number dim',
      result === fastest ? 'fastest' : `${formatNumber(cost(result) / cost(fastest))}×`,
    ),
  ]);
  return div(
    'card methods',
    html('h3', {}, caseOf(fastest)),
    div('caption', joined(fastest.place, describeParams(fastest.params))),
    div('bars', bars),
  );
}

const compactNumber = new Intl.NumberFormat('en', {
  notation: 'compact',
  maximumSignificantDigits: 3,
});
const seriesColour = index => `color: var(--series-${index % 6})`;

function sizeAxis(sizes, x) {
  let free = -Infinity;
  return sizes.flatMap(size => {
    if (x(size) < free) return [];
    free = x(size) + 40;
    return [upright(x(size), 'rule'), bottomLabel(x(size), 'middle', compactNumber.format(size))];
  });
}

function sizeCurve(curve, index, x, y) {
  const dot = ({ result, size }) =>
    svg('circle', {
      cx: x(size),
      cy: y(result.value),
      r: 3.5,
      onpointermove: pointer =>
        showTooltip(pointer, result.name, formatValue(result.value, result.unit)),
      onpointerleave: hideTooltip,
    });
  return svg(
    'g',
    { style: seriesColour(index) },
    svg('path', {
      class: 'curve',
      d: pathThrough(curve.map(({ result, size }) => [x(size), y(result.value)])),
    }),
    curve.map(dot),
  );
}

function sizeCard(curves) {
  const points = curves.flat();
  const { result: first } = points[0];
  const sizes = points.map(point => point.size).sort((a, b) => a - b);
  const highest = 1.08 * Math.max(...points.map(point => point.result.value));
  const unit = shownUnit(highest, first.unit);
  const logX = scale(Math.log(sizes[0]), Math.log(sizes.at(-1)), PLOT.left + 10, PLOT.right - 12);
  const x = size => logX(Math.log(size));
  const y = scale(0, highest, PLOT.bottom, PLOT.top);
  const legend = curves.map(([{ result }], index) =>
    html('span', { style: seriesColour(index) }, `● ${variantOf({ name: result.family })}`),
  );
  return div(
    'card sizes',
    html('h3', {}, caseOf(first)),
    div(
      'caption',
      joined(first.place, `${unit.name} against ${Object.keys(first.params).join(' × ')}`),
    ),
    fill(plotFrame(`${caseOf(first)} against size`), {}, [
      valueAxis(0, highest, y, unit.divisor),
      sizeAxis(sizes, x),
      curves.map((curve, index) => sizeCurve(curve, index, x, y)),
    ]),
    div('legend', legend),
  );
}
