// The header: what was run, and the counts.

const ENDED_EARLY = 'The run ended early, so some of its results are missing. ';

const asPercent = fraction => fraction !== undefined && `${formatNumber(100 * fraction)}%`;

// Two builds at one path differ in their hash, and one build may differ in its settings.
const sideText = ({ driver, devices }) =>
  joined(
    asList(devices).map(deviceTitle).join('; '),
    asList(devices)[0]?.library ?? driver?.path,
    driver?.fingerprint && `build ${driver.fingerprint.slice(0, 8)}`,
    asList(driver?.settings).join(' '),
  );

function runFacts(run) {
  const method = run.paired === false ? 'Stored runs, with a margin for drift' : 'Paired';
  return [
    [run.baseline ? 'Under test' : 'Device', sideText(run)],
    ['Baseline', run.baseline && sideText(run.baseline)],
    ['Method', run.baseline && method],
    ['Threshold', asPercent(run.threshold)],
    ['Host', joined(run.host?.name, run.host?.cpu)],
    ['Started', run.started],
  ];
}

const historyFacts = setups => [
  ...setups.map(({ title, runs }) => [
    runs.length === 1 ? '1 run' : `${runs.length} runs`,
    `${title}: ${shortCommit(runs[0].commit)} to ${shortCommit(runs.at(-1).commit)}`,
  ]),
  ['Threshold', asPercent(setups[0].threshold)],
];

function tiles(results) {
  const shown = TILES.map(([label, tone, holds]) => [label, tone, results.filter(holds).length])
    // No failure is news too.
    .filter(([label, , count]) => count || label === 'failing')
    .map(([label, tone, count]) =>
      filterLink(
        label,
        { class: `card ${count ? tone : ''}` },
        html('b', {}, formatCount(count)),
        label,
      ),
    );
  return div('tiles', shown);
}

const factList = facts =>
  html(
    'dl',
    {},
    facts
      .filter(([, text]) => text)
      .flatMap(([term, text]) => [html('dt', {}, term), html('dd', {}, text)]),
  );

function drawHeader(model) {
  const kind = model.isComparison ? 'comparison' : model.run ? 'run' : 'history';
  document.title = `Clafoutis ${kind}`;
  fill(document.querySelector('header'), {}, [
    html('h1', {}, document.title),
    model.run?.complete === false &&
      html('p', { class: 'card bad' }, ENDED_EARLY, model.run.ended_early),
    factList(model.run ? runFacts(model.run) : historyFacts(model.setups)),
    tiles(model.results),
  ]);
}
