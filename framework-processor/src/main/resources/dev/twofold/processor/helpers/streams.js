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

// Java counts a stream of known size without running it.
function $sameSize(source, stream) {
  stream.sized = typeof source === "function" ? source.sized : source;
  return stream;
}

function $count(stream) {
  return typeof stream !== "function" ? stream.length : (stream.sized ?? $gather(stream)).length;
}

function $map(stream, convert) {
  return $sameSize(stream, (sink) => $each(stream, (item) => sink(convert(item))));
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
  return (sink) => $each(first, sink) || $each(second, sink);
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
  return (sink) => {
    let taken = 0;
    let isStopped = false;
    if (count > 0) $each(stream, (item) => (isStopped = sink(item)) || (taken = taken + 1) >= count);
    return isStopped;
  };
}

function $skip(stream, count) {
  if (count < 0) $illegalArgument(`${count}`);
  let seen = 0;
  return $filter(stream, () => (seen = seen + 1) > count);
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
  return $iterate(from, (i) => i < to || (includesEnd && i === to), (i) => i + 1);
}

function $first(stream) {
  let first = null;
  $each(stream, (item) => ((first = item ?? $null()), true));
  return first;
}

function $fold(stream, start, combine) {
  let result = start;
  $drain(stream, (item) => (result = combine(result, item)));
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

// A collector is a function from all the elements to its result.
function $andThen(first, second) {
  return (value) => second(first(value));
}

function $mapping(convert, collect) {
  return (items) => collect($gather($map(items, convert)));
}

function $filtering(test, collect) {
  return (items) => collect($gather($filter(items, test)));
}

function $flatMapping(expand, collect) {
  return (items) => collect($gather($flatMap(items, expand)));
}

function $joining(delimiter, prefix, suffix) {
  return (items) => `${prefix}${items.map((item) => `${item}`).join(delimiter)}${suffix}`;
}

function $toCollection(supply, isSet, equals) {
  return (items) => {
    const collection = supply();
    return isSet ? $setOf(collection, items, equals) : ($insertAll(collection, collection.length, items), collection);
  };
}

function $toMap(supply, keyOf, key, valueOf, combine) {
  return (items) => {
    const map = supply();
    for (const item of items) {
      const name = key(keyOf(item));
      $merge(map, name, valueOf(item) ?? $null(), combine ?? (() => $fail("java.lang.IllegalStateException", `Duplicate key ${name}`)));
    }
    return map;
  };
}

function $groupingBy(supply, keyOf, key, collect) {
  return (items) => {
    const map = supply();
    items.forEach((item) => $computeIfAbsent(map, key(keyOf(item) ?? $null()), null, () => []).push(item));
    $replaceValues(map, (name) => name, (name, group) => collect(group));
    return map;
  };
}

function $collecting(operation, ...rest) {
  return (items) => operation(items, ...rest);
}

function $partitioningBy(test, collect) {
  return (items) => {
    const groups = [[], []];
    items.forEach((item) => groups[test(item) ? 1 : 0].push(item));
    return { false: collect(groups[0]), true: collect(groups[1]) };
  };
}

function $teeing(first, second, merge) {
  return (items) => merge(first(items.slice()), second(items));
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
