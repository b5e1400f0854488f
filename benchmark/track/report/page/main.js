// Keeps the page in step with its address.

const model = readModel();
const filterBox = document.getElementById('filter');
const dialog = document.querySelector('dialog');
let drawnFilter = null;

function drawSections(filter) {
  watcher.disconnect();
  const results = matching(model, filter);
  const sections = SECTIONS.map(draw => draw(results, model)).filter(Boolean);
  const links = sections.map(({ id, firstChild }) => sectionLink(id, firstChild.textContent));
  document.getElementById('links').replaceChildren(...links);
  document.getElementById('matches').textContent = filter.trim()
    ? `${formatCount(results.length)} of ${formatCount(model.results.length)} match`
    : '';
  document
    .querySelector('main')
    .replaceChildren(
      ...(sections.length ? sections : [html('h2', { class: 'dim' }, 'No result matches.')]),
    );
  drawnFilter = filter;
}

function caseDetails(result) {
  const change = hasInterval(result) && joined(changeText(result), intervalText(result));
  return [
    factList([
      ['Status', joined(formatStatus(result.status), result.observed)],
      ['Where', result.place],
      ['Figure', joined(figuresText(result), figureNotes(result))],
      ['Change', change],
      ['Counts', result.counts],
    ]),
    result.trend && trendChart(result, drawTrend),
    rows('changes', [...result.events].reverse(), event => div('row', eventCells(event))),
    evidence(result),
  ].flat();
}

function openCase(name, place) {
  const result = model.results.find(each => each.name === name && each.placeNumber === place);
  const close = html('button', { onclick: () => dialog.close() }, 'Close');
  dialog.replaceChildren(
    div(
      'case',
      div('card-head', html('h2', { id: 'case-name' }, breakable(name)), close),
      result ? caseDetails(result) : html('p', {}, 'This report has no such result.'),
    ),
  );
  if (!dialog.open) dialog.showModal();
}

function followAddress() {
  const { filter = '', case: name, place = 0, section: id } = readAddress();
  filterBox.value = filter;
  if (filter !== drawnFilter) drawSections(filter);
  if (name) openCase(name, Number(place));
  else dialog.close();
  if (id) document.getElementById(id)?.scrollIntoView();
}

// One spell of typing makes one entry in the browser's history.
function filterTyped() {
  const address = addressOf({ filter: filterBox.value });
  if (history.state?.typed) history.replaceState(history.state, '', address);
  else history.pushState({ typed: true }, '', address);
  drawSections(filterBox.value);
}

function caseClosed() {
  if (!dialog.open && readAddress().case) history.pushState(null, '', addressWith({}));
}

drawHeader(model);
followAddress();
addEventListener('popstate', followAddress);
filterBox.addEventListener('input', filterTyped);
dialog.addEventListener('close', caseClosed);
dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());
