// Builds elements and words. Text only ever enters the page as a text node.

function fill(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith('on')) node.addEventListener(key.slice(2), value);
    else node.setAttribute(key, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
const div = (style, ...children) => html('div', { class: style }, ...children);
const span = (style, ...children) => html('span', { class: style }, ...children);
const badge = (text, tone) => div('', span(`badge ${tone}`, text));
// A long name may break after its slash or dot.
const breakable = name => name.split(/(?<=[/.])/).flatMap(part => [part, html('wbr')]);

const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const formatNumber = value => threeDigits.format(value);
const formatChange = change => `${change < 0 ? '−' : '+'}${Math.abs(100 * change).toFixed(1)}%`;
const formatCount = count => count.toLocaleString('en');
const STATUS_LABELS = { expected_fail: 'known fault', unexpected_pass: 'unexpected pass' };
const formatStatus = status => STATUS_LABELS[status] ?? status;
const firstLine = text => (text ?? '').split('\n')[0].slice(0, 300);
const shortCommit = commit => (/^[0-9a-f]{20,}$/.test(commit) ? commit.slice(0, 10) : commit);
const joined = (...parts) => parts.filter(Boolean).join(', ');

// Times come in microseconds, and are shown in the unit that suits their size.
function shownUnit(value, unit) {
  if (unit !== 'us') return { divisor: 1, name: unit };
  if (value >= 1e6) return { divisor: 1e6, name: 's' };
  return value >= 1e3 ? { divisor: 1e3, name: 'ms' } : { divisor: 1, name: 'µs' };
}

function formatValue(value, unit) {
  const { divisor, name } = shownUnit(value, unit);
  return value > 0 ? `${formatNumber(value / divisor)} ${name}` : '';
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}

// Shows the items a page at a time, so that thousands of them do not hold up the report.
function paged(style, items, render, pageSize) {
  const list = div(style);
  const more = html('button', { class: 'more', onclick: () => showMore(10 * pageSize) });
  function showMore(count) {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + count).map(item => render(item)));
    more.textContent = `Show more (${items.length - list.childElementCount} left)`;
    more.hidden = list.childElementCount === items.length;
  }
  showMore(pageSize);
  return div('', list, more);
}

// A <details> whose content is made when it is first opened.
function folded(style, summary, makeContent, open = false) {
  const details = html('details', { class: style }, html('summary', {}, summary));
  const fillOnce = () => details.childElementCount === 1 && fill(details, {}, [makeContent()]);
  details.addEventListener('toggle', fillOnce);
  if (open) fillOnce();
  details.open = open;
  return details;
}

function copyableCommand(command) {
  const text = html('pre', {}, command);
  const button = html('button', { onclick: copy, 'aria-live': 'polite' }, 'Copy');
  function copy() {
    getSelection().selectAllChildren(text);
    // A page that is served without HTTPS, as CI artifacts often are, has no navigator.clipboard.
    button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
  }
  return div('command', text, button);
}
