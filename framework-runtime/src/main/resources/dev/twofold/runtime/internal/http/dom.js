// Everything reaches the page as text nodes. The server's policy makes the browser refuse innerHTML.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(child => child || child === 0));
  return element;
}

export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** Replaces only the children that differ, so that a refresh keeps a selection and the focus. */
export function show(id, ...children) {
  const parent = document.getElementById(id);
  const wanted = children.flat().filter(Boolean);
  if (wanted.length !== parent.children.length) {
    parent.replaceChildren(...wanted);
    return;
  }
  wanted.forEach((child, i) => {
    const old = parent.children[i];
    if (old.isEqualNode(child)) return;
    const focused = old === document.activeElement;
    old.replaceWith(child);
    if (focused) child.focus();
  });
}

export const table = (headings, rows) =>
  el('table', {},
    el('thead', {}, el('tr', {}, headings.map(heading => el('th', {}, heading)))),
    el('tbody', {}, rows.map(cells => el('tr', {}, cells.map(cell => el('td', {}, cell))))));

export const note = text => el('p', {class: 'note'}, text);

export const count = number => (number == null ? '–' : Math.round(number).toLocaleString('en'));

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

export function span(seconds) {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return `${Math.round(seconds / 3600)} h`;
}

export async function get(address) {
  const response = await fetch(address, {signal: AbortSignal.timeout(60000)});
  const body = await response.text();
  if (!response.ok) throw new Error(body);
  return body;
}

const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\{\}|\[\]|[{}[\],:]|[^\s{}[\],:"]+/g;
const LONGEST_FORMATTED = 200000;

/** Indents JSON by its tokens, since parsing it would round its numbers. Other text stays as is. */
export function json(text) {
  const block = el('pre');
  if (text.length > LONGEST_FORMATTED || !isJson(text)) {
    block.append(text.slice(0, LONGEST_FORMATTED), text.length > LONGEST_FORMATTED ? '…' : '');
    return block;
  }
  let depth = 0;
  const newLine = () => '\n' + '  '.repeat(depth);
  text.match(JSON_TOKEN).forEach((token, i, tokens) => {
    if (token === '{' || token === '[') {
      depth++;
      block.append(token + newLine());
    } else if (token === '}' || token === ']') {
      depth--;
      block.append(newLine() + token);
    } else if (token === ',' || token === ':') {
      block.append(token + (token === ',' ? newLine() : ' '));
    } else {
      const kind = tokens[i + 1] === ':' ? 'key' : token.startsWith('"') ? 'string' : 'literal';
      block.append(el('span', {class: kind}, token));
    }
  });
  return block;
}

function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
