// The trend of one series: its figures, their band, its failures and its change points.

const PLOT = { width: 360, height: 150, left: 38, right: 354, top: 8, bottom: 130 };

const plotFrame = label =>
  svg('svg', {
    class: 'plot',
    viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
    role: 'img',
    'aria-label': label,
  });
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

// The runs [first, last] of each unbroken stretch of values that pass the test.
function stretches(values, test) {
  const found = [];
  values.forEach((value, run) => {
    if (!test(value)) return;
    if (found.at(-1)?.[1] === run - 1) found.at(-1)[1] = run;
    else found.push([run, run]);
  });
  return found;
}

const isFigure = value => typeof value === 'number';
const bandLow = (trend, run) => trend.values[run] * (1 - trend.below[run] / 1000);
const bandHigh = (trend, run) => trend.values[run] * (1 + trend.above[run] / 1000);

const axisUnit = trend => shownUnit(trend.values.findLast(isFigure), trend.unit);

// At least a tenth of the value to each side, so that a calm series looks calm.
function valueRange(trend) {
  const figures = trend.values.filter(isFigure).sort((a, b) => a - b);
  const middle = figures[figures.length >> 1];
  const low = Math.min(figures[0], middle * 0.9),
    high = Math.max(figures.at(-1), middle * 1.1);
  const margin = (high - low) * 0.08;
  return [Math.max(0, low - margin), high + margin];
}

function drawFigures(trend, x, y) {
  const inFrame = value => Math.min(PLOT.bottom, Math.max(PLOT.top, y(value)));
  const runs = [...trend.values.keys()].filter(run => isFigure(trend.values[run]));
  // A failure breaks the line. A run that left the case out does not.
  const pieces = stretches(trend.values, value => typeof value !== 'string')
    .map(([first, last]) => runs.filter(run => run >= first && run <= last))
    .filter(piece => piece.length);
  const band = pieces.map(piece =>
    pathThrough([
      ...piece.map(run => [x(run), inFrame(bandHigh(trend, run))]),
      ...piece.map(run => [x(run), inFrame(bandLow(trend, run))]).reverse(),
    ]),
  );
  const curve = pieces.map(piece => pathThrough(piece.map(run => [x(run), y(trend.values[run])])));
  const dotted = runs.length <= 40 ? runs : pieces.filter(piece => piece.length === 1).flat();
  return svg(
    'g',
    { style: 'color: var(--line)' },
    svg('path', { class: 'band', d: band.join('') }),
    svg('path', { class: 'curve', d: curve.join(''), opacity: runs.length > 300 ? 0.6 : 1 }),
    dotted.map(run => svg('circle', { cx: x(run), cy: y(trend.values[run]), r: 2 })),
  );
}

const drawFailures = (trend, x) =>
  stretches(trend.values, value => typeof value === 'string').map(([first, last]) =>
    svg('rect', {
      class: 'shade bad',
      x: x(first - 0.5),
      width: Math.max(1.5, x(last + 0.5) - x(first - 0.5)),
      y: PLOT.top,
      height: PLOT.bottom - PLOT.top,
    }),
  );

function drawEvent(event, trend, x, y) {
  const at = x(event.after - 0.5);
  const level = (from, to, value) =>
    svg('line', { class: 'level', x1: from, x2: to, y1: y(value), y2: y(value) });
  const hasLevels = 'change' in event && event.unit === trend.unit;
  return svg(
    'g',
    { class: eventTone(event) },
    upright(at, 'event'),
    hasLevels && [
      level(x(event.first), at, event.value_before),
      level(at, x(event.last), event.value_after),
    ],
  );
}

function describeRun({ trend, setup, events }, run) {
  const { commit, driver, date } = setup.runs[run];
  const value = trend.values[run];
  const { divisor } = shownUnit(value, trend.unit);
  const band =
    trend.below[run] + trend.above[run] > 0
      ? ` (${formatNumber(bandLow(trend, run) / divisor)} to ${formatNumber(bandHigh(trend, run) / divisor)})`
      : '';
  return [
    html('code', {}, commit),
    span('dim', joined(new Date(1000 * date).toISOString().slice(0, 10), driver)),
    isFigure(value) ? formatValue(value, trend.unit) + band : formatStatus(value ?? 'no figure'),
    events
      .filter(event => event.after === run)
      .map(event => span(eventTone(event), eventText(event))),
  ];
}

function followPointer(frame, result, x) {
  const cursor = upright(0, 'dim');
  const count = result.setup.runs.length;
  function follow(pointer) {
    const box = frame.getBoundingClientRect();
    const at = ((pointer.clientX - box.left) / box.width) * PLOT.width;
    const nearest = Math.round(scale(PLOT.left, PLOT.right, -0.5, count - 0.5)(at));
    // In a long history, many runs share a pixel; the change point is the one that matters.
    const run =
      result.events.find(event => Math.abs(x(event.after) - at) < 2)?.after ??
      Math.max(0, Math.min(count - 1, nearest));
    cursor.setAttribute('transform', `translate(${x(run)})`);
    frame.append(cursor);
    showTooltip(pointer, ...describeRun(result, run));
  }
  fill(
    frame,
    {
      onpointermove: follow,
      onpointerdown: follow,
      onpointerleave: () => {
        cursor.remove();
        hideTooltip();
      },
    },
    [],
  );
}

function drawTrend(frame, result) {
  const {
    trend,
    setup: { runs },
  } = result;
  const [low, high] = valueRange(trend);
  const x = scale(-0.5, runs.length - 0.5, PLOT.left, PLOT.right);
  const y = scale(low, high, PLOT.bottom, PLOT.top);
  fill(frame, {}, [
    valueAxis(low, high, y, axisUnit(trend).divisor),
    drawFailures(trend, x),
    drawFigures(trend, x, y),
    result.events.map(event => drawEvent(event, trend, x, y)),
    bottomLabel(PLOT.left, 'start', shortCommit(runs[0].commit).slice(0, 24)),
    bottomLabel(PLOT.right, 'end', shortCommit(runs.at(-1).commit).slice(0, 24)),
  ]);
  followPointer(frame, result, x);
}

// A chart is drawn when it first nears the screen.
const undrawn = new WeakMap();
const watcher = new IntersectionObserver(
  entries => {
    for (const { target } of entries.filter(entry => entry.isIntersecting)) {
      watcher.unobserve(target);
      drawTrend(target, undrawn.get(target));
    }
  },
  { rootMargin: '1500px' },
);

function trendCard(result) {
  const frame = plotFrame(`Trend of ${result.name}`);
  undrawn.set(frame, result);
  watcher.observe(frame);
  const better = result.trend.is_time ? 'lower is better' : 'higher is better';
  const latest = formatValue(result.value, result.unit) || formatStatus(result.status);
  const tone = result.events.some(event => event.stands) ? 'bad' : '';
  return div(
    'card trend',
    div('card-head', html('h3', {}, breakable(result.name)), span(`number ${tone}`, latest)),
    div('caption', joined(result.place, axisUnit(result.trend).name, better)),
    frame,
  );
}
