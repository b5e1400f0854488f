// Reads the page's records: a "run" or a "setup" of a history, each followed by its "result"s.

const EVENT_TONES = { 'ceased to fail': 'good', faster: 'good' };
const VERDICT_TONES = { slower: 'bad', faster: 'good', same: 'dim', unsure: 'unsure' };

const eventTone = event => (event.stands ? 'bad' : (EVENT_TONES[event.kind] ?? 'dim'));
const eventText = event => event.kind + ('change' in event ? ` ${formatChange(event.change)}` : '');
const caseOf = result => result.name.split('/')[0];
const variantOf = result => result.name.slice(result.name.indexOf('/') + 1);
const asList = value => (Array.isArray(value) ? value : []);
const deviceTitle = device =>
  joined(device?.name ?? device?.hardware, device?.platform, device?.driver_version);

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
    // Where it ran is worth saying only if there is more than one such place.
    result.place = '';
    if (model.setups.length > 1) result.place = result.setup.title;
    if (devices.length > 1)
      result.place = `${result.device}: ${deviceTitle(devices[result.device])}`;
    for (const event of result.events) event.result = result;
    result.words = [result.name, result.place, result.status, result.verdict]
      .concat(result.events.map(event => event.kind))
      .join(' ')
      .toLowerCase();
  }
  model.isComparison = Boolean(
    model.run?.baseline || (model.run && model.results.some(r => r.verdict)),
  );
  return model;
}

function matching(results, filter) {
  const words = filter.toLowerCase().split(/\s+/);
  return results.filter(result => words.every(word => result.words.includes(word)));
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
