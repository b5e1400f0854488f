// The report's sections, in order. Each takes the filtered results, and gives null if it is empty.

const EVENTS_A_PAGE = 12;
const CHARTS_A_PAGE = 600;
const MOST_AREAS = 30;
// So few failures are shown in full at once.
const FEW_FAILURES = 5;

const cards = (items, render) => items.length > 0 && paged('grid', items, render, CHARTS_A_PAGE);
const withStanding = (results, standing) => results.filter(result => result.standing === standing);

function section(id, title, note, ...parts) {
  return parts.some(Boolean)
    ? html('section', { id }, html('h2', {}, title), html('p', { class: 'dim' }, note), ...parts)
    : null;
}

const eventDate = event => event.result.setup.runs[event.after].date;
const eventsOf = results =>
  results
    .flatMap(result => result.events)
    .sort((a, b) => eventDate(b) - eventDate(a) || b.after - a.after);
const byChange = (a, b) => (b.change ?? -1) - (a.change ?? -1);

function areaSection(results) {
  const columns = [
    ['New', 'new', 'new'],
    ['Known', 'known', 'known faults'],
    ['Fixed', 'fixed', 'fixed'],
    ['Skipped', 'skipped', 'skipped'],
    ['Passed', 'passed', 'passing'],
  ];
  const areas = groupBy(results, result => result.area);
  const sumsUp = areas.length > 1 && areas.length <= MOST_AREAS && 2 * areas.length <= results.length;
  if (!sumsUp || results.every(result => result.standing === 'passed')) return null;
  function areaRow(members) {
    const filter = `area:${members[0].area}`;
    const cells = columns.map(([, standing, word]) => {
      const count = withStanding(members, standing).length;
      const tone = { class: STANDING_TONES[standing] ?? 'dim' };
      return html('td', {}, count && filterLink(`${filter} ${word}`, tone, formatCount(count)));
    });
    return html('tr', {}, html('th', {}, filterLink(filter, {}, members[0].area)), cells);
  }
  const titles = ['Area', ...columns.map(([title]) => title)].map(title => html('th', {}, title));
  areas.sort(([a], [b]) => a.area.localeCompare(b.area));
  const table = html('table', {}, html('tr', { class: 'dim' }, titles), areas.map(areaRow));
  return section('areas', 'By area', '', div('card areas', table));
}

function worseSection(results, model) {
  const failures = withStanding(results, 'new');
  if (model.run) {
    const slower = results.filter(result => result.verdict === 'slower').sort(byChange);
    return section(
      'worse',
      model.isComparison ? 'What got worse' : 'New failures',
      failures.length > 1 && 'Grouped by like cause, with crashes first.',
      causeGroups(failures, FEW_FAILURES),
      intervalRows(slower, results, model.run.threshold),
    );
  }
  const standing = eventsOf(results).filter(event => event.stands);
  // A few failures are best read as changes, with their commits; many, by their causes.
  const areMany = failures.length > FEW_FAILURES;
  const grouped = failures.filter(({ events }) => areMany || !events.some(isStandingFailure));
  return section(
    'worse',
    'What got worse',
    'Slowdowns and failures that still stand, newest first. Changes are in time.',
    causeGroups(grouped, FEW_FAILURES),
    rows('events', standing, eventRow, EVENTS_A_PAGE),
  );
}

function comparisonSection(results, model) {
  if (!model.isComparison) return null;
  const rest = results.filter(
    ({ verdict, standing, cost, baseline_status: was }) =>
      verdict !== 'slower' && (verdict || cost || (was && standing === 'passed')),
  );
  return section(
    'comparison',
    'Comparison',
    'The change in time, with its interval, on a logarithmic scale. Right of the line is slower, ' +
      'and the grey strip is the threshold.',
    intervalRows(rest.sort(byChange), results, model.run.threshold),
  );
}

function trendSection(results) {
  const rank = ({ events }) => events.some(event => event.stands) + (events.length > 0);
  return section(
    'trends',
    'Trends',
    'The band is the range of a run’s processes, or a ratio’s interval. A dashed line is a change. To see a run’s ' +
      'commit, point at it, touch it, or use the arrow keys.',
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
    'What got better, has been undone since, or is a change to the case or the reference.',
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

const groupedSection = (standing, title, note) => results =>
  section(standing, title, note, causeGroups(withStanding(results, standing)));

const resultSection = (results, model) =>
  section(
    'results',
    model.run ? 'All results' : 'Latest results',
    '',
    rows('figures', results, resultRow),
  );

const SECTIONS = [
  worseSection,
  areaSection,
  comparisonSection,
  trendSection,
  otherEventSection,
  methodSection,
  sizeSection,
  groupedSection('fixed', 'Fixed', 'These pass, though they failed before or are listed as faults.'),
  groupedSection('known', 'Known faults', 'These do not fail a run.'),
  groupedSection('skipped', 'Skipped', 'Grouped by reason.'),
  resultSection,
];
