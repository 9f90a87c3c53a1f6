import {count, el, span, svg} from './dom.js';

const WIDTH = 600;
const HEIGHT = 100;
const SHORTEST_WINDOW = 30000;

/** Draws [time, value] points up to now. A null value leaves a gap. */
export function plot(points, now, top = ceiling(points)) {
  const length = windowOf(points, now);
  const x = time => (WIDTH * (1 - (now - time) / length)).toFixed(1);
  const y = value => (HEIGHT - 2 - ((HEIGHT - 4) * value) / top).toFixed(1);
  const runs = [[]];
  for (const point of points) {
    if (point[1] == null) runs.push([]);
    else runs.at(-1).push(point);
  }
  const shapes = runs.filter(run => run.length > 0).flatMap(run => {
    const line = run.map(([time, value]) => `${x(time)},${y(value)}`).join(' ');
    const floor = `${x(run.at(-1)[0])},${HEIGHT} ${x(run[0][0])},${HEIGHT}`;
    return [svg('polygon', {points: `${line} ${floor}`}), svg('polyline', {points: line})];
  });
  return svg('svg',
    {class: 'plot', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: 'none', 'aria-hidden': true},
    shapes);
}

export function chart(title, kind, points, now) {
  const top = ceiling(points);
  return el('figure', {class: `card chart ${kind}`},
    el('figcaption', {}, title),
    el('div', {class: 'scale'}, [top, top / 2, 0].map(value => el('span', {}, count(value)))),
    plot(points, now, top),
    el('div', {class: 'times'},
      el('span', {}, `${span(windowOf(points, now) / 1000)} ago`), el('span', {}, 'now')));
}

const windowOf = (points, now) => Math.max(SHORTEST_WINDOW, now - (points[0]?.[0] ?? now));

/** Returns a round number that no value passes. */
function ceiling(points) {
  const most = Math.max(10, ...points.map(([, value]) => value ?? 0));
  const unit = 10 ** Math.floor(Math.log10(most));
  return unit * [1, 2, 4, 6, 8, 10].find(factor => unit * factor >= most);
}
