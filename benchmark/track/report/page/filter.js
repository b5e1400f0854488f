// Chooses the results that a filter's words describe.

const searchable = parts => parts.flat(2).filter(Boolean).join('\n').toLowerCase();

// All that the page can show of a result.
const ownText = result =>
  (result.searchText ??= searchable([
    [result.name, result.area, result.place, result.standing, result.judged, result.observed],
    [formatStatus(result.status), result.message, result.fault, result.output, result.unit],
    TILES.filter(([, , holds]) => holds(result)).map(([label]) => label),
    checksToShow(result).map(check => [check.name, check.message, check.fault]),
    result.events.map(event => [
      eventText(event),
      event.note,
      ...[event.before, event.likely, event.after].map(run => result.setup.runs[run]?.commit),
    ]),
  ]));

// What a result shares with its whole run or setup.
function sharedText({ setup }, model) {
  if (!setup) return (model.searchText ??= searchable(runFacts(model.run).map(([, text]) => text)));
  return (setup.searchText ??= searchable([setup.title, setup.runs.map(r => [r.commit, r.driver])]));
}

function wordTest(word, model) {
  if (word.startsWith('area:')) return ({ area }) => area.toLowerCase() === word.slice(5);
  if (word === 'new') return ({ standing }) => standing === 'new';
  // A commit picks the results that changed there, and only if none did, all that were run there.
  const inOwnText = result => ownText(result).includes(word);
  return model.results.some(inOwnText)
    ? inOwnText
    : result => sharedText(result, model).includes(word);
}

function matching(model, filter) {
  let words = filter.toLowerCase();
  const tests = [];
  // A tile's label gives the tile's count, and no message that happens to hold the word.
  for (const [label, , holds] of TILES) {
    const rest = words.replace(new RegExp(`(^|\\s)${label}(\\s|$)`), ' ');
    if (rest !== words && model.results.some(holds)) {
      tests.push(holds);
      words = rest;
    }
  }
  for (const word of words.split(/\s+/).filter(Boolean)) tests.push(wordTest(word, model));
  return model.results.filter(result => tests.every(test => test(result)));
}
