// The charts of one run: intervals, method against method, and rate against size.

const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];
// The part of a family's name that gives the size: "{n}", "{width}x{height}" or "{kib}KiB".
const SIZE_IN_FAMILY = /\{\w+\}(?:x\{\w+\})*([KMGT]iB|B\b)?/;

const byteUnitOf = ({ family = '' }) => family.match(SIZE_IN_FAMILY)?.[1];
const sizeName = result => (byteUnitOf(result) ? 'size' : Object.keys(result.params).join(' × '));

function sizeText(result) {
  const values = Object.values(result.params);
  let unit = BYTE_UNITS.indexOf(byteUnitOf(result));
  if (values.length > 1) return values.join('×');
  if (unit < 0) return formatCount(values[0]);
  let [size] = values;
  for (; size >= 1024 && unit + 1 < BYTE_UNITS.length; unit++) size /= 1024;
  return `${formatNumber(size)} ${BYTE_UNITS[unit]}`;
}

// "transfer_copy/whole_{kib}KiB" gives "whole".
const familyLabel = result =>
  variantOf({ name: result.family })
    .replace(SIZE_IN_FAMILY, '')
    .replace(/^_|_(?=_|$)/g, '') || caseOf(result);

// The scale that all intervals share. It is logarithmic, so that twice as slow and twice as fast
// are equally far from the middle.
function intervalScale(results, threshold = 0) {
  const largest = results.reduce(
    (most, { change = 0 }) => Math.max(most, Math.abs(Math.log1p(change))),
    0,
  );
  const reach = Math.max(1.3 * largest, 4 * Math.log1p(threshold), 0.1);
  const percent = change =>
    Math.max(0, Math.min(100, 50 + (50 * Math.log1p(Math.max(-1, change))) / reach));
  return { reach, threshold, percent, x: change => `${percent(change)}%` };
}

function intervalAxis({ reach, x }) {
  const slower = Number(Math.expm1(0.7 * reach).toPrecision(1));
  const label = (change, text) =>
    svg('text', { x: x(change), y: 11, 'text-anchor': 'middle' }, text);
  const percent = change => `${formatNumber(Math.abs(100 * change))}%`;
  const faster = 1 / (1 + slower) - 1;
  return svg(
    'svg',
    { class: 'axis', height: 14 },
    label(faster, `−${percent(faster)}`),
    label(0, '0'),
    label(slower, `+${percent(slower)}`),
  );
}

function intervalPlot(result, { threshold, percent, x }) {
  const { change, change_low: low = change, change_high: high = change, verdict } = result;
  return svg(
    'svg',
    { height: 22, class: VERDICT_TONES[verdict], role: 'img', 'aria-label': formatChange(change) },
    svg('rect', {
      class: 'shade dim',
      x: x(-threshold),
      width: `${percent(threshold) - percent(-threshold)}%`,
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
    span('', caseLink(result, variantOf(result))),
    html('div', {
      class: result === fastest ? 'bar fastest' : 'bar',
      style: `width: ${(100 * cost(fastest)) / cost(result)}%`,
    }),
    span('number', formatValue(result.value, result.unit)),
    span(
      'number dim',
      result === fastest ? 'fastest' : `${formatNumber(cost(result) / cost(fastest))}× slower`,
    ),
  ]);
  return div(
    'card methods',
    html('h3', {}, caseOf(fastest)),
    div('caption', joined(fastest.place, `${sizeName(fastest)} = ${sizeText(fastest)}`)),
    div('bars', bars),
  );
}

const seriesColour = index => `color: var(--series-${index % 6})`;
const LETTER_WIDTH = 6.5;

// A label for each size that there is room for. `points` are in order of size.
function sizeAxis(points, x) {
  let free = -Infinity;
  return points.flatMap(({ result, size }) => {
    const text = sizeText(result);
    const half = (LETTER_WIDTH * text.length) / 2;
    const middle = Math.min(x(size), PLOT.width - half);
    if (middle - half < free) return [];
    free = middle + half + LETTER_WIDTH;
    return [upright(x(size), 'rule'), bottomLabel(middle, 'middle', text)];
  });
}

const sizeCurve = (places, index) =>
  svg(
    'g',
    { style: seriesColour(index) },
    svg('path', { class: 'curve', d: pathThrough(places) }),
    places.map(([cx, cy]) => svg('circle', { cx, cy, r: 3.5 })),
  );

function addSizeReadout(frame, points, placeOf) {
  function nearest(x, y) {
    const distances = points.map(placeOf).map(place => Math.hypot(place[0] - x, place[1] - y));
    return distances.indexOf(Math.min(...distances));
  }
  addReadout(frame, {
    count: points.length,
    start: 0,
    nearest,
    place: index => placeOf(points[index]),
    describe(index) {
      const { result } = points[index];
      return [result.name, `${formatValue(result.value, result.unit)} at ${sizeText(result)}`];
    },
  });
}

function sizeCard(curves) {
  const points = curves.flat().sort((a, b) => a.size - b.size);
  const { result: first } = points[0];
  const highest = 1.08 * Math.max(...points.map(point => point.result.value));
  const unit = shownUnit(highest, first.unit);
  const [least, most] = [points[0], points.at(-1)].map(point => Math.log(point.size));
  const logX = scale(least, most, PLOT.left + 10, PLOT.right - 12);
  const x = size => logX(Math.log(size));
  const y = scale(0, highest, PLOT.bottom, PLOT.top);
  const placeOf = ({ result, size }) => [x(size), y(result.value)];

  const frame = fill(plotFrame(`${caseOf(first)} against size`), {}, [
    valueAxis(0, highest, y, unit.divisor),
    sizeAxis(points, x),
    curves.map((curve, index) => sizeCurve(curve.map(placeOf), index)),
  ]);
  addSizeReadout(frame, points, placeOf);
  const legend = curves.map(([{ result }], index) =>
    html('span', { style: seriesColour(index) }, `● ${familyLabel(result)}`),
  );
  return div(
    'card sizes',
    html('h3', {}, caseOf(first)),
    div('caption', joined(first.place, `${unit.name} against ${sizeName(first)}`)),
    frame.parentNode,
    div('legend', legend),
  );
}
