// Reads the page's records: a "run" or a "setup" of a history, each followed by its "result"s.

const VERDICT_TONES = { slower: 'bad', faster: 'good', same: 'dim', unsure: 'unsure' };
const STANDING_TONES = { new: 'bad', fixed: 'good', passed: 'good' };

const eventTone = event => (event.stands ? 'bad' : event.better ? 'good' : 'dim');
const eventText = event => event.kind + ('change' in event ? ` ${formatChange(event.change)}` : '');
const resultTone = result => (result.failing ? 'bad' : (STANDING_TONES[result.standing] ?? 'dim'));
const caseOf = result => result.name.split('/')[0];
const variantOf = result => result.name.slice(result.name.indexOf('/') + 1);
const asList = value => (Array.isArray(value) ? value : []);
const deviceTitle = device =>
  joined(device?.name ?? device?.hardware, device?.platform, device?.driver_version);
const commitAt = (result, run) => result.setup.runs[run].commit;
const goneText = result =>
  result.standing === 'gone' && `not run since ${shortCommit(commitAt(result, result.last_run))}`;

// In a history, the verdict that its changes add up to.
function standingVerdict({ events }) {
  const changes = events.filter(event => 'change' in event);
  if (changes.some(event => event.stands)) return 'slower';
  return changes.at(-1)?.better ? 'faster' : undefined;
}

// What the header counts. A tile's label is also a filter for just those results.
const TILES = [
  ['failing', 'bad', result => result.failing],
  ['slower', 'bad', result => result.judged === 'slower'],
  ['faster', 'good', result => result.judged === 'faster'],
  ['unsure', 'unsure', result => result.judged === 'unsure'],
  ['same', '', result => result.judged === 'same'],
  ['fixed', 'good', result => result.standing === 'fixed'],
  ['passing', '', result => result.standing === 'passed'],
  ['known faults', 'dim', result => result.standing === 'known'],
  ['skipped', 'dim', result => result.standing === 'skipped'],
  ['no longer run', 'dim', result => result.standing === 'gone'],
];

function readModel() {
  const model = { run: null, setups: [], results: [] };
  for (const element of document.querySelectorAll('script[data-kind]')) {
    const record = JSON.parse(element.textContent);
    if (element.dataset.kind === 'run') model.run = record;
    else if (element.dataset.kind === 'setup') model.setups.push(record);
    else model.results.push({ events: [], setup: model.setups.at(-1), ...record });
  }
  const devices = asList(model.run?.devices);
  for (const result of model.results) {
    result.placeNumber = model.run ? (result.device ?? 0) : model.setups.indexOf(result.setup);
    // Where it ran is worth saying only if there is more than one such place.
    result.place = '';
    if (model.setups.length > 1) result.place = result.setup.title;
    if (devices.length > 1)
      result.place = `${result.placeNumber}: ${deviceTitle(devices[result.placeNumber])}`;
    result.judged = model.run ? result.verdict : standingVerdict(result);
    for (const event of result.events) event.result = result;
  }
  model.isComparison = Boolean(
    model.run?.baseline || (model.run && model.results.some(r => r.verdict)),
  );
  return model;
}

// Variants of one case with equal parameters are methods for one job.
function methodGroups(results) {
  const candidates = results.filter(
    ({ cost, params = {}, phase, unranked }) =>
      cost && Object.keys(params).length && !phase && !unranked,
  );
  return groupBy(candidates, result => [
    result.place,
    caseOf(result),
    Object.entries(result.params).sort(),
  ]).filter(group => group.length > 1);
}

// A chart for each case and unit, with a curve for each family of variants that has several sizes.
function sizeGroups(results) {
  const sized = results
    .filter(result => result.cost && result.family && result.params && !result.phase)
    .map(result => ({ result, size: Object.values(result.params).reduce((a, b) => a * b, 1) }))
    .filter(point => point.size > 0)
    .sort((a, b) => a.size - b.size);
  const curves = groupBy(sized, ({ result }) => [result.place, result.family, result.unit]).filter(
    curve => curve[0].size < curve.at(-1).size,
  );
  return groupBy(curves, ([{ result }]) => [
    result.place,
    caseOf(result),
    result.unit,
    Object.keys(result.params),
  ]);
}
