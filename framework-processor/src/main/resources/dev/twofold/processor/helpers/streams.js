// A stream is an array, or a function that feeds a sink until the sink returns true. So it is as
// lazy as Java's, and an element that Java never reaches cannot fail.
function $each(stream, sink) {
  if (typeof stream === "function") return stream(sink);
  const size = stream.length;
  for (let i = 0; i < size && i < stream.length; i = i + 1) {
    if (sink(stream[i])) return true;
  }
  return stream.length === size ? false : $changedMeanwhile();
}

function $drain(stream, action) {
  $each(stream, (item) => (action(item), false));
}

function $gather(stream) {
  if (typeof stream !== "function") return stream.slice();
  const items = [];
  stream((item) => (items.push(item), false));
  return items;
}

function $gatherMapped(stream, convert) {
  return typeof stream === "function" ? $gather($map(stream, convert)) : $unchanged(stream, stream.length, stream.map(convert));
}

function $gatherMatches(stream, test) {
  return typeof stream === "function" ? $gather($filter(stream, test)) : $unchanged(stream, stream.length, stream.filter(test));
}

function $unchanged(items, size, result) {
  return items.length === size ? result : $changedMeanwhile();
}

const $smallNumbers = Array.from({ length: 64 }, (unused, i) => i);

function $mapRange(from, to, convert) {
  return from >= 0 && from <= to && to <= 64 ? $smallNumbers.slice(from, to).map(convert) : $gather($map($range(from, to, false), convert));
}

// Java counts a stream of known size without running it. The size is asked for only then.
function $sized(stream, size) {
  stream.size = size;
  return stream;
}

// NaN where it is not known.
function $sizeOf(stream) {
  return typeof stream !== "function" ? stream.length : (stream.size?.() ?? NaN);
}

function $sameSize(source, stream) {
  return $sized(stream, () => $sizeOf(source));
}

function $count(stream) {
  const size = $sizeOf(stream);
  return size >= 0 ? size : $gather(stream).length;
}

function $map(stream, convert) {
  return $sized((sink) => $each(stream, (item) => sink(convert(item))), () => $sizeOf(stream));
}

function $peek(stream, action) {
  return $map(stream, (item) => (action(item), item));
}

function $filter(stream, test) {
  return (sink) => $each(stream, (item) => test(item) && sink(item));
}

function $flatMap(stream, expand) {
  return (sink) => $each(stream, (item) => $each(expand(item) ?? [], sink));
}

function $concat(first, second) {
  return $sized((sink) => $each(first, sink) || $each(second, sink), () => $sizeOf(first) + $sizeOf(second));
}

function $sortedStream(stream, compare, wasUnordered) {
  return $sameSize(stream, (sink) => $each($sort($gather(stream), compare, wasUnordered), sink));
}

function $distinct(stream, equals) {
  const seen = [];
  return $filter(stream, (item) => $indexOf(seen, item, equals) < 0 && seen.push(item) > 0);
}

function $take(stream, count) {
  if (count < 0) $illegalArgument(`${count}`);
  const taking = (sink) => {
    let taken = 0;
    let isStopped = false;
    if (count > 0) $each(stream, (item) => (isStopped = sink(item)) || (taken = taken + 1) >= count);
    return isStopped;
  };
  return $sized(taking, () => Math.min($sizeOf(stream), Number(count)));
}

function $skip(stream, count) {
  if (count < 0) $illegalArgument(`${count}`);
  let seen = 0;
  return $sized($filter(stream, () => (seen = seen + 1) > count), () => Math.max($sizeOf(stream) - Number(count), 0));
}

function $takeWhile(stream, test) {
  return (sink) => {
    let isStopped = false;
    $each(stream, (item) => !test(item) || (isStopped = sink(item)));
    return isStopped;
  };
}

function $dropWhile(stream, test) {
  let isOpen = false;
  return $filter(stream, (item) => (isOpen = isOpen || !test(item)));
}

function $iterate(seed, test, next) {
  return (sink) => {
    for (let item = seed; test === null || test(item); item = next(item)) {
      if (sink(item)) return true;
    }
    return false;
  };
}

function $generate(supply) {
  return (sink) => $iterate(null, null, () => null)(() => sink(supply()));
}

function $range(from, to, includesEnd) {
  if (typeof from === "bigint" || typeof to === "bigint") $limit("a range of longs beyond 2^53");
  const end = includesEnd ? to + 1 : to;
  const counting = (sink) => {
    for (let i = from; i < end; i = i + 1) {
      if (sink(i)) return true;
    }
    return false;
  };
  return $sized(counting, () => Math.max(end - from, 0));
}

function $first(stream) {
  let first = null;
  $each(stream, (item) => ((first = item ?? $null()), true));
  return first;
}

function $firstMatch(stream, test) {
  if (typeof stream === "function") return $first($filter(stream, test));
  const size = stream.length;
  for (let i = 0; i < size && i < stream.length; i = i + 1) {
    const item = stream[i];
    if (test(item)) return item ?? $null();
  }
  return stream.length === size ? null : $changedMeanwhile();
}

function $fold(stream, start, combine) {
  let result = start;
  $each(stream, (item) => ((result = combine(result, item)), false));
  return result;
}

function $reduce(stream, combine) {
  let result;
  $drain(stream, (item) => (result = result === undefined ? item : combine(result, item)));
  return result === undefined ? null : (result ?? $null());
}

function $best(stream, compare, sign, isUnordered) {
  const items = $gather(stream);
  return items.length === 0 ? null : ($extreme(items, compare, sign, isUnordered) ?? $null());
}

function $collectInto(stream, container, add) {
  $drain(stream, (item) => add(container, item));
  return container;
}

function $sumInts(stream) {
  return $fold(stream, 0, (sum, item) => (sum + item) | 0);
}

function $sumLongs(stream) {
  return $fold(stream, 0, $addLong);
}

// Java sums doubles with Kahan's compensation.
function $sumDoubles(stream) {
  let sum = 0;
  let error = 0;
  let simple = 0;
  $drain(stream, (item) => {
    const adjusted = item - error;
    const next = sum + adjusted;
    error = next - sum - adjusted;
    sum = next;
    simple = simple + item;
  });
  const total = sum - error;
  return total !== total && Math.abs(simple) === Infinity ? simple : total;
}

function $average(stream, sum) {
  const items = $gather(stream);
  return items.length === 0 ? null : $divideDouble($longToDouble(sum(items)), items.length);
}

function $statistics(stream, sum, least, greatest) {
  const items = $gather(stream);
  const pick = least === Infinity ? [Math.min, Math.max] : [(a, b) => (a < b ? a : b), (a, b) => (a > b ? a : b)];
  return {
    count: items.length,
    sum: sum(items),
    average: $average(items, sum) ?? 0,
    min: $fold(items, least, pick[0]),
    max: $fold(items, greatest, pick[1]),
  };
}

function $andThen(first, second) {
  return (value) => second(first(value));
}

// A collector takes the elements one by one, as Java's does, so that its functions run in Java's
// order. It starts a container, adds an element to it, and finishes it.
function $collector(start, add, finish) {
  return { start, add, finish };
}

function $collect(stream, collector) {
  return collector.finish($collectInto(stream, collector.start(), collector.add));
}

// For the results that call no function of the handler's until the end.
function $gathering(finish) {
  return $collector(() => [], (items, item) => items.push(item), finish);
}

function $finishing(collector, finish) {
  return $collector(collector.start, collector.add, $andThen(collector.finish, finish));
}

function $mapping(convert, collector) {
  return $collector(collector.start, (container, item) => collector.add(container, convert(item)), collector.finish);
}

function $filtering(test, collector) {
  return $collector(collector.start, (container, item) => test(item) && collector.add(container, item), collector.finish);
}

function $flatMapping(expand, collector) {
  return $collector(collector.start, (container, item) => $collectInto(expand(item) ?? [], container, collector.add), collector.finish);
}

function $joining(delimiter, prefix, suffix) {
  return $gathering((items) => `${prefix}${$joinTexts(delimiter, items)}${suffix}`);
}

function $toCollection(supply, isSet, equals) {
  return $collector(supply, (items, item) => (isSet ? $addToSet(items, item, equals) : items.push(item)), (items) => items);
}

function $toMap(supply, keyOf, key, valueOf, combine) {
  const add = (map, item) => {
    const name = key(keyOf(item));
    $merge(map, name, valueOf(item) ?? $null(), combine ?? (() => $fail("java.lang.IllegalStateException", `Duplicate key ${name}`)));
  };
  return $collector(supply, add, (map) => map);
}

function $groupingBy(supply, keyOf, key, collector) {
  const add = (map, item) => collector.add($computeIfAbsent(map, key(keyOf(item) ?? $null()), null, () => collector.start()), item);
  return $collector(supply, add, (map) => ($replaceValues(map, (name) => name, (name, group) => collector.finish(group)), map));
}

function $partitioningBy(test, collector) {
  return $collector(
    () => [collector.start(), collector.start()],
    (groups, item) => collector.add(groups[test(item) ? 0 : 1], item),
    (groups) => ({ false: collector.finish(groups[1]), true: collector.finish(groups[0]) }));
}

function $teeing(first, second, merge) {
  return $collector(
    () => [first.start(), second.start()],
    (both, item) => (first.add(both[0], item), second.add(both[1], item)),
    (both) => merge(first.finish(both[0]), second.finish(both[1])));
}

// Starts from the identity if the list has one, and else from the first element.
function $reducing(identity, combine) {
  return $collector(() => identity.slice(), (held, item) => (held[0] = held.length === 0 ? item : combine(held[0], item)), (held) => held[0] ?? null);
}

function $bestOf(compare, sign, isUnordered) {
  return $gathering((items) => $best(items, compare, sign, isUnordered));
}

function $negate(test) {
  return (a, b) => !test(a, b);
}

function $both(first, second, needsAll) {
  return (a, b) => (first(a, b) === needsAll ? second(a, b) : !needsAll);
}

function $pairThen(first, second) {
  return (a, b) => second(first(a, b));
}

function $inTurn(first, second) {
  return (a, b) => (first(a, b), second(a, b));
}

function $choosing(compare, sign) {
  return (a, b) => (compare(a, b) * sign <= 0 ? a : b);
}

function $presentOptional(optional) {
  return optional ?? $limit("an empty Optional inside an Optional");
}
