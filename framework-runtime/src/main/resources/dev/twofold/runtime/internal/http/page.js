import {chart, plot} from './chart.js';
import {count, el, get, json, plural, show, span, table} from './dom.js';
import {TABS} from './tabs.js';

const REFRESH_MILLIS = 2000;
const RATE_SAMPLES = 3;
const TONES = {
  'live': 'good', 'running elsewhere': 'good', 'catching up': 'busy', 'rebuilding': 'busy',
  'stopped': 'idle', 'waiting': 'warn', 'stuck': 'bad', 'faulted': 'bad',
};
const ADVICE = {
  waiting: 'It will carry on by itself. Nothing is lost.',
  stuck: 'It carries on if the call returns. Otherwise fix the code and restart: committed work stays.',
};

let status = {projections: []};
let tab = 'Partitions';
let panelKey = null;

const anchor = projection => '#' + encodeURIComponent(projection.name);
const liveOf = projection => projection.generations.find(generation => generation.role === 'live');
const lags = projection => projection.history.map(([time, lag]) => [time, lag]);
const pill = condition => el('span', {class: `pill ${TONES[condition]}`}, condition);

/** A batch lasts about as long as a sample, so single samples would jump. */
const rates = ({history}) => history.slice(1).map(([time, , handled], i) => {
  const [earlier, , before] = history[Math.max(0, i + 1 - RATE_SAMPLES)];
  return [time, (1000 * (handled - before)) / (time - earlier)];
});

function entry(projection, chosen) {
  const lag = projection.lag == null ? '' : projection.lag === 0 ? 'no lag' : `${count(projection.lag)} behind`;
  return el('a', {href: anchor(projection), class: TONES[projection.condition], 'aria-current': chosen},
    el('b', {}, projection.name), pill(projection.condition),
    el('small', {}, [plural(liveOf(projection)?.rows, 'row'), lag].filter(Boolean).join(' · ')),
    plot(lags(projection), status.now));
}

function fault(projection, generation) {
  const {sequenceNumber, streamId, eventType, position, partition, message, body, metadata} = generation.fault;
  const facts = {Event: `${sequenceNumber}@${streamId}`, Type: eventType, Position: position, Partition: partition};
  return el('section', {class: 'trouble bad'},
    el('div', {},
      el('h2', {}, generation.role === 'live' ? 'Stopped at an event' : 'Its rebuild stopped at an event'),
      el('p', {class: 'cause'}, message),
      el('dl', {}, Object.entries(facts).filter(([, value]) => value)
        .map(([name, value]) => el('div', {}, el('dt', {}, name), el('dd', {}, value)))),
      el('p', {}, 'Every event before it is committed. Fix the handler and run again, or pass over it with ',
        el('code', {}, `twofold skip ${projection.name}`), '.')),
    body && el('div', {}, json(body), metadata && json(metadata)));
}

function troubles(projection) {
  const stopped = projection.generations
    .filter(generation => generation.fault && ['live', 'building'].includes(generation.role));
  const explained = stopped.some(generation => projection.problem?.includes(generation.fault.message));
  const problem = (explained ? null : projection.problem) ?? projection.storeProblem;
  return [
    problem && el('section', {class: `trouble ${projection.condition === 'waiting' ? 'warn' : 'bad'}`},
      el('div', {}, el('p', {class: 'cause'}, problem),
        ADVICE[projection.condition] && el('p', {}, ADVICE[projection.condition]))),
    ...stopped.map(generation => fault(projection, generation)),
  ];
}

function figures(projection) {
  const live = liveOf(projection);
  return Object.entries({
    'Position': live?.position ?? '–',
    'Events behind': count(projection.lag),
    'Events a second': count(projection.lastCommit && rates(projection).at(-1)?.[1]),
    'Rows': count(live?.rows),
    'Parked': count(projection.parked),
    'Last commit': projection.lastCommit ? `${span(Math.max(0, status.now - projection.lastCommit) / 1000)} ago` : '–',
  }).map(([name, value]) => el('div', {class: 'card'}, el('dt', {}, name), el('dd', {}, value)));
}

function generations(projection) {
  const writing = {'rebuilding': 'building', 'catching up': 'live'}[projection.condition];
  const progress = ({role, fraction}) => (role === 'building' || role === writing) &&
    el('span', {class: 'progress'}, el('progress', {value: fraction}), `${Math.floor(100 * fraction)}%`,
      role === writing && projection.secondsLeft > 0 && `, about ${span(projection.secondsLeft)} left`);
  return table(['Generation', 'Role', 'Logic', 'Position', 'Rows', 'Progress'],
    projection.generations.toReversed().map(generation => [
      generation.generation, generation.role, el('code', {}, generation.fingerprint.slice(0, 8)),
      generation.position, count(generation.rows), progress(generation) || '–',
    ]));
}

function renderTabs(projection) {
  show('tabs', Object.keys(TABS).map(name => el('button', {
    role: 'tab',
    'aria-selected': String(name === tab),
    click: () => {
      [tab, panelKey] = [name, null];
      render();
    },
  }, name)));
  // What someone is reading stays put, unless it is of another generation or was empty.
  const live = liveOf(projection);
  const key = [projection.name, live?.generation, live?.rows > 0].join();
  if (key !== panelKey) {
    panelKey = key;
    document.getElementById('panel').replaceChildren(TABS[tab](projection));
  }
}

function render() {
  const {projections, now} = status;
  const troubled = projections.filter(projection => projection.problem);
  const chosen = projections.find(projection => anchor(projection) === location.hash) ?? troubled[0] ?? projections[0];
  const verdict = troubled.length > 0 ? `${troubled.length} in trouble` : 'no trouble';
  document.title = troubled.length > 0 ? `(${troubled.length}) Twofold` : 'Twofold';
  show('summary', el('span', {class: troubled.length > 0 ? 'bad' : 'good'},
    chosen ? `${plural(projections.length, 'projection')}, ${verdict}` : 'No projection has run on this store yet'));
  show('projections', projections.map(projection => entry(projection, projection === chosen)));
  document.querySelector('main').hidden = !chosen;
  if (!chosen) return;
  if (location.hash !== anchor(chosen)) history.replaceState(null, '', anchor(chosen));
  show('heading', el('h1', {}, chosen.name), pill(chosen.condition), el('code', {}, chosen.type));
  show('trouble', troubles(chosen));
  show('figures', figures(chosen));
  show('charts',
    chart('Events behind', 'lag', lags(chosen), now),
    chart('Events a second, in this process', 'rate', rates(chosen), now));
  show('generations', generations(chosen));
  renderTabs(chosen);
}

async function refresh() {
  const banner = document.getElementById('banner');
  try {
    status = JSON.parse(await get('status'));
    banner.textContent = status.storeProblem ?? '';
    document.getElementById('updated').textContent = `Updated ${new Date().toLocaleTimeString()}`;
    render();
  } catch (failure) {
    banner.textContent = `What you see is out of date, since there is no status: ${failure.message}`;
  }
  banner.hidden = !banner.textContent;
  setTimeout(refresh, REFRESH_MILLIS);
}

addEventListener('hashchange', render);
refresh();
