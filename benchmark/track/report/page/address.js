// The page's state lives in its address, so that it can be linked and Back restores it:
// #filter=WORDS&case=NAME&place=N&section=ID

const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function addressOf(state) {
  const parts = Object.entries(state).filter(([, value]) => value);
  return `#${new URLSearchParams(parts)}`.replaceAll('%2F', '/');
}

// These links keep the filter. All that holds them is drawn again when the filter changes.
const addressWith = state => addressOf({ filter: readAddress().filter, ...state });
const sectionLink = (id, title) => html('a', { href: addressWith({ section: id }) }, title);
const caseLink = (result, text = breakable(result.name)) =>
  html('a', { href: addressWith({ case: result.name, place: result.placeNumber }) }, text);
const filterLink = (filter, attributes, ...children) =>
  html('a', { href: addressOf({ filter }), ...attributes }, ...children);
