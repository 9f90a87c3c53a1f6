import {count, el, get, json, note, table} from './dom.js';

const address = (projection, part, parameters = {}) =>
  `projection/${encodeURIComponent(projection.name)}/${part}?${new URLSearchParams(parameters)}`;

/** Returns a function that fills a box and returns true, unless a later call has overtaken it. */
function filler(box) {
  let latest = 0;
  return async produce => {
    const turn = ++latest;
    const content = await produce().catch(failure => note(failure.message));
    if (turn !== latest) return false;
    box.replaceChildren(...[content].flat().filter(Boolean));
    return true;
  };
}

function loaded(produce) {
  const box = el('div', {class: 'padded'});
  filler(box)(produce);
  return box;
}

async function stateOf(projection, key) {
  const part = async (title, name, partition) => {
    const link = address(projection, name, {partition});
    const text = await get(link);
    return [el('h3', {}, title, el('a', {href: link}, 'JSON')), text ? json(text) : note('None')];
  };
  return [
    await part('State', 'state', key),
    projection.hasResults && (await part('Result', 'result', key)),
    projection.hasShared && key !== '' && (await part('Shared state', 'state', '')),
  ].flat();
}

function partitions(projection) {
  const list = el('div', {class: 'keys'});
  const viewer = el('div', {class: 'viewer'});
  const fillList = filler(list);
  const fillViewer = filler(viewer);
  const search = el('input',
    {type: 'search', placeholder: 'Keys that start with…', 'aria-label': 'Key', input: () => turnTo([])});

  function choose(button, key) {
    list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    button.setAttribute('aria-current', true);
    fillViewer(() => stateOf(projection, key));
  }

  function row({key, preview}) {
    const button = el('button', {class: 'row', click: () => choose(button, key)},
      el('b', {}, key || '(the only state)'), el('code', {}, preview));
    return button;
  }

  /** The trail holds the last key of each earlier page. */
  async function turnTo(trail) {
    const filled = await fillList(async () => {
      const prefix = search.value;
      const after = trail.length > 0 ? {after: trail.at(-1)} : {};
      const page = JSON.parse(await get(address(projection, 'partitions', {prefix, ...after})));
      if (page.partitions.length === 0) {
        return note(prefix ? 'No key starts with that.' : 'There is no state yet.');
      }
      return [
        el('div', {class: 'rows'}, page.partitions.map(row)),
        el('div', {class: 'pager'},
          el('button', {disabled: trail.length === 0, click: () => turnTo(trail.slice(0, -1))}, 'Previous'),
          el('button', {click: () => turnTo(trail)}, 'Reload'),
          el('button', {disabled: page.next === null, click: () => turnTo([...trail, page.next])}, 'Next')),
      ];
    });
    if (!filled) return;
    fillViewer(async () => []);
    list.querySelector('.row')?.click();
  }

  turnTo([]);
  return el('div', {class: 'browser'}, el('div', {}, search, list), viewer);
}

const parked = projection => loaded(async () => {
  const events = JSON.parse(await get(address(projection, 'parked')));
  return events.length === 0 ? note('No event is parked.') : [
    table(['Partition', 'Event', 'Cause', 'Body'], events.map(event => [
      event.partition,
      `${event.sequenceNumber}@${event.streamId} (${event.eventType})`,
      event.cause ?? 'Waits behind an earlier one',
      el('code', {}, event.body),
    ])),
    projection.parked > events.length && note(`These are the first of ${count(projection.parked)}.`),
  ];
});

const types = projection => loaded(async () => {
  const live = projection.generations.find(generation => generation.role === 'live');
  const handled = Object.entries(live?.handled ?? {}).sort((a, b) => b[1] - a[1]);
  return handled.length === 0 ? note('No event has been handled.') :
    table(['Type', 'Handled', ''], handled.map(([type, number]) =>
      [type, count(number), el('progress', {value: number, max: handled[0][1]})]));
});

const script = projection => loaded(async () => (projection.hasScript ?
  el('pre', {}, await get(address(projection, 'query'))) :
  note('There is no script: it targets only the JVM, or this process lacks its classes.')));

export const TABS = {'Partitions': partitions, 'Parked events': parked, 'Event types': types, 'Script': script};
