// The rows that the sections list: results, groups of them, changes and intervals.

const ROWS_A_PAGE = 50;

const rows = (style, items, render, pageSize = ROWS_A_PAGE) =>
  items.length > 0 && paged(`card rows ${style}`, items, render, pageSize);
const nameCell = result =>
  div('name', caseLink(result), result.place && html('small', {}, result.place));
const statusBadge = result => badge(formatStatus(result.status), resultTone(result));
const checksToShow = result => asList(result.checks).filter(check => check.status !== 'pass');

const checkRow = check =>
  div(
    'row',
    div('name', check.name),
    badge(formatStatus(check.status), /^(fail|crash|timeout)$/.test(check.status) ? 'bad' : 'dim'),
    div('', firstLine(check.message), check.fault && div('dim', check.fault)),
  );

const evidence = result => [
  result.fault && html('p', {}, result.fault),
  ...[result.message, result.output].filter(Boolean).map(text => html('pre', {}, text)),
  rows('failures', checksToShow(result), checkRow),
  result.command && copyableCommand(result.command),
];

function foldedEvidence(result) {
  const { message = '', output, command } = result;
  const hasMore = message !== firstLine(message) || output || command || checksToShow(result)[0];
  return hasMore && folded('', command ? 'Output and command' : 'Output', () => evidence(result));
}

const failureRow = result =>
  div(
    'row',
    nameCell(result),
    statusBadge(result),
    div('', firstLine(result.message)),
    foldedEvidence(result),
  );

// The results of one cause.
function causeGroup(group, open) {
  const [first] = group;
  const areas = [...new Set(group.map(result => result.area))].join(', ');
  const summary = [
    html('b', { class: 'number' }, formatCount(group.length)),
    badge(first.cause.kind, resultTone(first)),
    span('', first.cause.title, html('small', {}, group.length > 1 ? areas : first.name)),
  ];
  return folded('group', summary, () => paged('rows failures', group, failureRow, 10), open);
}

// Crashes come first, and then the larger groups.
function causeGroups(results, openUpTo = 0) {
  const groups = groupBy(results, ({ cause }) => [cause.kind, cause.key]).sort(
    (a, b) => a[0].cause.rank - b[0].cause.rank || b.length - a.length,
  );
  const open = results.length <= openUpTo;
  return groups.length > 0 && paged('card', groups, group => causeGroup(group, open), ROWS_A_PAGE);
}

function eventCommits(event) {
  const commit = run => {
    const name = commitAt(event.result, run);
    return html('code', { title: name }, shortCommit(name));
  };
  if (event.paired) return div('', commit(event.after), ' against its baseline');
  return div(
    '',
    'before' in event ? [commit(event.before), ' → '] : 'from the start, ',
    commit(event.after),
    event.doubtful && div('caption', 'somewhere between; most likely ', commit(event.likely)),
  );
}

const isStandingFailure = event => event.stands && !('change' in event);

function eventCells(event) {
  const levels = [event.value_before, event.value_after]
    .map(value => formatValue(value, event.unit))
    .filter(Boolean);
  return [
    badge(eventText(event), eventTone(event)),
    eventCommits(event),
    div('dim', [levels.join(' → '), event.note].filter(Boolean).join('; ')),
  ];
}

const eventRow = event =>
  div(
    'row',
    nameCell(event.result),
    eventCells(event),
    isStandingFailure(event) && foldedEvidence(event.result),
  );

const hasInterval = result => 'change' in result;
const changeText = ({ verdict, change }) => `${verdict ?? 'no verdict'} ${formatChange(change)}`;
const intervalText = ({ change_low: low, change_high: high }) =>
  low !== undefined && high !== undefined && `${formatChange(low)} to ${formatChange(high)}`;
const figuresText = ({ baseline_value: before, value, unit }) =>
  [formatValue(before, unit), formatValue(value, unit)].filter(Boolean).join(' → ');

function intervalRow(result, axis) {
  if (!hasInterval(result))
    return div(
      'row',
      nameCell(result),
      badge(result.verdict ?? 'no verdict', 'dim'),
      div('dim note', firstLine(result.message)),
    );
  return div(
    'row',
    nameCell(result),
    badge(changeText(result), VERDICT_TONES[result.verdict] ?? 'dim'),
    div('', intervalPlot(result, axis), intervalAxis(axis)),
    div('number', figuresText(result), div('caption', intervalText(result))),
  );
}

function intervalRows(shown, all, threshold) {
  const axis = intervalScale(all, threshold);
  return rows('intervals', shown, result => intervalRow(result, axis));
}

function figureNotes(result) {
  const share =
    result.ceiling_share && `${Math.round(100 * result.ceiling_share)}% of ${result.ceiling}`;
  const time = result.seconds && !result.is_time && formatValue(1e6 * result.seconds, 'us');
  return joined(goneText(result), time, share);
}

const resultRow = result =>
  div(
    'row',
    nameCell(result),
    statusBadge(result),
    div('number', formatValue(result.value, result.unit)),
    div('dim', joined(figureNotes(result), firstLine(result.message)) || result.counts),
  );
