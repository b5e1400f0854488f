// The header, and the filter that redraws everything under it.

function runFacts(run) {
  const side = ({ driver, devices }) =>
    joined(asList(devices).map(deviceTitle).join('; '), driver?.path);
  return [
    [run.baseline ? 'Under test' : 'Device', side(run)],
    ['Baseline', run.baseline && side(run.baseline)],
    [
      'Method',
      run.baseline && (run.paired === false ? 'Stored runs, with a margin for drift' : 'Paired'),
    ],
    ['Host', joined(run.host?.name, run.host?.cpu)],
    ['Started', joined(run.started, run.complete === false && 'ended early')],
  ];
}

const setupFacts = ({ title, runs }) => [
  runs.length === 1 ? '1 run' : `${runs.length} runs`,
  `${title}: ${shortCommit(runs[0].commit)} to ${shortCommit(runs.at(-1).commit)}`,
];

function tiles({ results, run }) {
  const count = test => results.filter(test).length;
  const isSlower = result =>
    run ? result.verdict === 'slower' : result.events.some(e => e.stands && e.kind === 'slower');
  const isFaster = result =>
    run ? result.verdict === 'faster' : result.events.at(-1)?.kind === 'faster';
  const counts = [
    ['failing', 'bad', count(result => result.failing)],
    ['slower', 'bad', count(isSlower)],
    ['faster', 'good', count(isFaster)],
    ['unsure', 'unsure', count(result => run && result.verdict === 'unsure')],
    ['same', '', count(result => run && result.verdict === 'same')],
    ['passing', '', count(result => result.status === 'pass')],
    ['known faults', 'dim', count(result => result.status === 'expected_fail')],
    ['skipped', 'dim', count(result => result.status === 'skip')],
  ];
  // No failure is news too.
  return div(
    'tiles',
    counts
      .filter(([label, , number]) => number || label === 'failing')
      .map(([label, tone, number]) =>
        div(`card ${number ? tone : ''}`, html('b', {}, number.toLocaleString('en')), label),
      ),
  );
}

function drawHeader(model) {
  const kind = model.isComparison ? 'comparison' : model.run ? 'run' : 'history';
  document.title = `Clafoutis ${kind}`;
  const facts = model.run ? runFacts(model.run) : model.setups.map(setupFacts);
  document.querySelector('header').append(
    html('h1', {}, document.title),
    html(
      'dl',
      {},
      facts
        .filter(([, text]) => text)
        .flatMap(([term, text]) => [html('dt', {}, term), html('dd', {}, text)]),
    ),
    tiles(model),
  );
}

function drawSections(model, filter) {
  watcher.disconnect();
  hideTooltip();
  const results = matching(model.results, filter);
  const sections = SECTIONS.map(draw => draw(results, model)).filter(Boolean);
  document
    .getElementById('links')
    .replaceChildren(
      ...sections.map(({ id, firstChild }) =>
        html('a', { href: `#${id}` }, firstChild.textContent),
      ),
    );
  document
    .querySelector('main')
    .replaceChildren(
      ...(sections.length ? sections : [html('h2', { class: 'dim' }, 'No result matches.')]),
    );
}

const model = readModel();
drawHeader(model);
drawSections(model, '');
document
  .getElementById('filter')
  .addEventListener('input', ({ target }) => drawSections(model, target.value));
