// The report's sections, in order. Each takes the filtered results, and gives null if it is empty.

const ROWS_A_PAGE = 50;
const EVENTS_A_PAGE = 12;
const CHARTS_A_PAGE = 600;

const rows = (style, items, render, pageSize = ROWS_A_PAGE) =>
  items.length > 0 && paged(`card rows ${style}`, items, render, pageSize);
const cards = (items, render) => items.length > 0 && paged('grid', items, render, CHARTS_A_PAGE);
const nameCell = result =>
  div('name', breakable(result.name), result.place && html('small', {}, result.place));
const firstLine = text => (text ?? '').split('\n')[0].slice(0, 300);

function section(id, title, note, ...parts) {
  return parts.some(Boolean)
    ? html('section', { id }, html('h2', {}, title), html('p', { class: 'dim' }, note), ...parts)
    : null;
}

function evidence({ message = '', output, command }) {
  const fullMessage = message !== firstLine(message) && message;
  return (
    (fullMessage || output || command) &&
    html(
      'details',
      {},
      html('summary', {}, command ? 'Output and command' : 'Output'),
      [fullMessage, output].filter(Boolean).map(text => html('pre', {}, text)),
      command && html('pre', { class: 'command' }, command),
    )
  );
}

const failureRow = result =>
  div(
    'row',
    nameCell(result),
    badge(formatStatus(result.status), result.failing ? 'bad' : 'dim'),
    div('', firstLine(result.message)),
    evidence(result),
  );

function eventRow(event) {
  const { result } = event;
  const commit = run =>
    html(
      'code',
      { title: result.setup.runs[run].commit },
      shortCommit(result.setup.runs[run].commit),
    );
  const levels =
    'change' in event &&
    `${formatValue(event.value_before, event.unit)} → ${formatValue(event.value_after, event.unit)}`;
  return div(
    'row',
    nameCell(result),
    badge(eventText(event), eventTone(event)),
    div(
      '',
      'before' in event ? [commit(event.before), ' → '] : 'from the start, ',
      commit(event.after),
    ),
    div('dim', levels || event.message),
    isStandingFailure(event) && evidence(result),
  );
}

function intervalRows(shown, all, threshold) {
  const plot = intervalPlotter(all, threshold);
  return rows('intervals', shown, result => {
    if (!result.verdict || !('change' in result))
      return div(
        'row',
        nameCell(result),
        badge(result.verdict ?? 'no verdict', 'dim'),
        div('dim note', firstLine(result.message)),
      );
    const figures = [
      formatValue(result.baseline_value, result.unit),
      formatValue(result.value, result.unit),
    ];
    const interval =
      'change_low' in result &&
      'change_high' in result &&
      `${formatChange(result.change_low)} to ${formatChange(result.change_high)}`;
    return div(
      'row',
      nameCell(result),
      badge(`${result.verdict} ${formatChange(result.change)}`, VERDICT_TONES[result.verdict]),
      plot(result),
      div('number', figures.filter(Boolean).join(' → '), div('caption', interval)),
    );
  });
}

const eventDate = event => event.result.setup.runs[event.after].date;
const eventsOf = results =>
  results
    .flatMap(result => result.events)
    .sort((a, b) => eventDate(b) - eventDate(a) || b.after - a.after);
const isStandingFailure = event => event.stands && !('change' in event);
const byChange = (a, b) => (b.change ?? -1) - (a.change ?? -1);

function worseSection(results, model) {
  if (!model.run) {
    const standing = eventsOf(results).filter(event => event.stands);
    const unexplained = results.filter(
      ({ failing, events }) => failing && !events.some(isStandingFailure),
    );
    return section(
      'worse',
      'What got worse',
      'Slowdowns and failures that still stand, newest first. Changes are in time.',
      rows('events', standing, eventRow, EVENTS_A_PAGE),
      rows('failures', unexplained, failureRow),
    );
  }
  const slower = results.filter(result => result.verdict === 'slower').sort(byChange);
  return section(
    'worse',
    model.isComparison ? 'What got worse' : 'Failures',
    '',
    rows(
      'failures',
      results.filter(result => result.failing),
      failureRow,
    ),
    intervalRows(slower, results, model.run.threshold),
  );
}

function comparisonSection(results, model) {
  if (!model.isComparison) return null;
  const rest = results.filter(
    result =>
      result.verdict !== 'slower' &&
      !result.failing &&
      (result.verdict || result.cost || result.baseline_status),
  );
  return section(
    'comparison',
    'Comparison',
    'The change in time, with its interval. Right of the line is slower; the grey strip is the threshold.',
    intervalRows(rest.sort(byChange), results, model.run.threshold),
  );
}

function trendSection(results) {
  const rank = ({ events }) => events.some(event => event.stands) + (events.length > 0);
  return section(
    'trends',
    'Trends',
    'The band is the range of a run’s processes, and a dashed line is a change point. Point at a run to see its commit.',
    cards(
      results.filter(result => result.trend).sort((a, b) => rank(b) - rank(a)),
      trendCard,
    ),
  );
}

const otherEventSection = results =>
  section(
    'changes',
    'Other changes',
    'What got better, has been undone since, or is a change to the case itself.',
    rows(
      'events',
      eventsOf(results).filter(event => !event.stands),
      eventRow,
      EVENTS_A_PAGE,
    ),
  );

const methodSection = results =>
  section(
    'methods',
    'Method against method',
    'Ways to do the same job. A longer bar is faster.',
    cards(methodGroups(results), methodCard),
  );

const sizeSection = results =>
  section(
    'sizes',
    'Rate against size',
    'Sizes are on a logarithmic scale.',
    cards(sizeGroups(results), sizeCard),
  );

const toleratedSection = results =>
  section(
    'known',
    'Known faults',
    'These do not fail a run.',
    rows(
      'failures',
      results.filter(({ failing, status }) => !failing && status !== 'pass' && status !== 'skip'),
      failureRow,
    ),
  );

function resultRow(result) {
  const share =
    result.ceiling_share && `${Math.round(100 * result.ceiling_share)}% of ${result.ceiling}`;
  const time = result.seconds && !result.is_time && formatValue(1e6 * result.seconds, 'us');
  return div(
    'row',
    nameCell(result),
    badge(
      formatStatus(result.status),
      result.failing ? 'bad' : result.status === 'pass' ? 'good' : 'dim',
    ),
    div('number', formatValue(result.value, result.unit)),
    div('dim', joined(time, share, firstLine(result.message)) || result.counts),
  );
}

const resultSection = (results, model) =>
  section(
    'results',
    model.run ? 'All results' : 'Latest results',
    '',
    rows('figures', results, resultRow),
  );

const SECTIONS = [
  worseSection,
  comparisonSection,
  trendSection,
  otherEventSection,
  methodSection,
  sizeSection,
  toleratedSection,
  resultSection,
];
