// The trend of one series: its figures, their band, its failures and its change points.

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

// Ratios to different references are not joined by a line.
function splitAtReferences(piece, events) {
  const cuts = events.filter(({ kind }) => kind === 'reference changed').map(({ after }) => after);
  return groupBy(piece, run => cuts.filter(cut => cut <= run).length);
}

function drawFigures({ trend, events }, x, y) {
  const inFrame = value => Math.min(PLOT.bottom, Math.max(PLOT.top, y(value)));
  const runs = [...trend.values.keys()].filter(run => isFigure(trend.values[run]));
  // A failure breaks the line. A run that left the case out does not.
  const pieces = stretches(trend.values, value => typeof value !== 'string')
    .map(([first, last]) => runs.filter(run => run >= first && run <= last))
    .flatMap(piece => splitAtReferences(piece, trend.is_ratio ? events : []));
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

const shade = (left, right, style) =>
  svg('rect', {
    class: `shade ${style}`,
    x: left,
    width: Math.max(1.5, right - left),
    y: PLOT.top,
    height: PLOT.bottom - PLOT.top,
  });

const drawFailures = (trend, x) =>
  stretches(trend.values, value => typeof value === 'string').map(([first, last]) =>
    shade(x(first - 0.5), x(last + 0.5), 'bad'),
  );

function drawEvent(event, trend, x, y) {
  const at = x(event.likely - 0.5);
  const level = (from, to, value) =>
    svg('line', { class: 'level', x1: from, x2: to, y1: y(value), y2: y(value) });
  const hasLevels = 'first' in event && event.unit === trend.unit;
  return svg(
    'g',
    { class: eventTone(event) },
    event.doubtful && shade(x(event.before), x(event.after), 'doubt'),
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
      .filter(event => event.likely === run)
      .map(event => span(eventTone(event), eventText(event), event.doubtful && ', here or nearby')),
  ];
}

function addTrendReadout(frame, result, x, y) {
  const { values } = result.trend;
  const runAt = scale(PLOT.left, PLOT.right, -0.5, values.length - 0.5);
  addReadout(frame, {
    count: values.length,
    start: result.events.at(-1)?.likely ?? values.length - 1,
    // In a long history, many runs share a pixel; the change point is the one that matters.
    nearest: at =>
      result.events.find(event => Math.abs(x(event.likely) - at) < 2)?.likely ??
      Math.round(runAt(at)),
    place: run => [x(run), isFigure(values[run]) ? y(values[run]) : undefined],
    describe: run => describeRun(result, run),
  });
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
    drawFigures(result, x, y),
    result.events.map(event => drawEvent(event, trend, x, y)),
    bottomLabel(PLOT.left, 'start', shortCommit(runs[0].commit).slice(0, 24)),
    bottomLabel(PLOT.right, 'end', shortCommit(runs.at(-1).commit).slice(0, 24)),
  ]);
  addTrendReadout(frame, result, x, y);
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

function drawTrendLater(frame, result) {
  undrawn.set(frame, result);
  watcher.observe(frame);
}

// `draw` is drawTrend or drawTrendLater.
function trendChart(result, draw) {
  const frame = plotFrame(`Trend of ${result.name}`);
  draw(frame, result);
  const better = result.trend.is_time ? 'lower is better' : 'higher is better';
  const shown = result.trend.is_ratio
    ? 'time against the pinned reference'
    : axisUnit(result.trend).name;
  const caption = joined(result.place, shown, better, goneText(result));
  return [div('caption', caption), frame.parentNode];
}

function trendCard(result) {
  const { is_ratio: isRatio, values, unit } = result.trend;
  const figure = formatValue(result.value, result.unit);
  const ratio = isRatio && figure && formatValue(values.findLast(isFigure), unit);
  const latest = ratio || figure || formatStatus(result.status);
  const tone = result.events.some(event => event.stands) ? 'bad' : '';
  return div(
    'card trend',
    div('card-head', html('h3', {}, caseLink(result)), span(`number ${tone}`, latest)),
    trendChart(result, drawTrendLater),
  );
}
