// The comparator of each sorted set or map. A set with none here is kept in the order of its JSON.
const $orders = new WeakMap();

// The order of a linked set.
function $lastAdded() {
  return 1;
}

function $sorted(collection, compare) {
  $orders.set(collection, compare);
  return collection;
}

function $linkedSet() {
  return $sorted([], $lastAdded);
}

// Gives a part or a copy of a set or map the order of the whole.
function $orderedAs(part, whole) {
  if ($orders.has(whole)) $orders.set(part, $orders.get(whole)); // when sorted
  return part;
}

function $addToSet(set, item, equals) {
  if (equals === null && $orders.get(set) === $lastAdded) return !set.includes(item) && set.push(item) > 0; // when sorted
  if ($indexOf(set, item, equals) >= 0) return false;
  let compare = $compareJson;
  compare = $orders.get(set) ?? compare; // when sorted
  if (set.length === 0) compare(item, item); // when sorted
  set.splice($placeAfter(set, item, compare), 0, item);
  return true;
}

// An item that a linked set has already is moved. A sorted set chooses the places itself.
function $addAtEnd(set, item, equals, isFirst) {
  if ($orders.get(set) !== $lastAdded) $throw("java.lang.UnsupportedOperationException", null);
  const index = $indexOf(set, item, equals);
  if (index >= 0 && index === (isFirst ? 0 : set.length - 1)) return;
  const kept = index < 0 ? item : $removeAt(set, index);
  set.splice(isFirst ? 0 : set.length, 0, kept);
}

function $addAllToSet(set, items, equals) {
  const size = set.length;
  items.slice().forEach((item) => $addToSet(set, item, equals));
  return set.length > size;
}

// The smaller collection is gone through, and so the larger decides what is equal.
function $removeAllFromSet(set, items, equals) {
  return set.length > items.length ? items.filter((item) => $removeItem(set, item, equals)).length > 0 : $keepOnly(set, items, equals, false);
}

// An EnumSet or an EnumMap answers a question about null, where a tree throws.
function $enumOrder(compare) {
  return Object.assign((a, b) => compare(a, b), { isOfEnum: true });
}

// Which of two elements that tie a tree keeps depends on the order that they came in.
function $untied(compare, wasUnordered) {
  return wasUnordered ? (a, b) => ($requireNoTie(a, b, compare), compare(a, b)) : compare;
}

function $searchSorted(items, sought, compare) {
  if (sought === null && compare.isOfEnum) return -1;
  if (sought === null) compare(sought, sought);
  const index = $placeAfter(items, sought, compare) - 1;
  return index >= 0 && compare(sought, items[index]) === 0 ? index : -1;
}

function $setOf(set, items, equals) {
  $addAllToSet(set, items, equals);
  return set;
}

function $distinctSet(items, equals) {
  const set = $setOf([], $withoutNulls(items), equals);
  return set.length < items.length ? $illegalArgument("A set is given an element twice") : set;
}

function $equalSets(a, b, equals) {
  return b !== null && a.length === b.length && $containsAll(a, b, equals);
}

// Keeps the items that are on one side of a bound: below it for a sign of -1.
function $side(items, compare, bound, sign, isInclusive) {
  compare(bound, bound);
  return items.filter((item) => compare(item, bound) * sign > 0 || (isInclusive && compare(item, bound) === 0));
}

function $between(items, compare, from, includesFrom, to, includesTo) {
  if (compare(from, to) > 0) $illegalArgument("fromKey > toKey");
  return $side($side(items, compare, from, 1, includesFrom), compare, to, -1, includesTo);
}

function $nearest(items, compare, bound, sign, isInclusive) {
  const side = $side(items, compare, bound, sign, isInclusive);
  return side[sign > 0 ? 0 : side.length - 1] ?? null;
}

function $subSet(set, view, isLive) {
  if (isLive) $views.set(view, { remove: (index) => $removeItem(set, view[index], null), base: set }); // when views
  return $orderedAs(view, set);
}

function $descendingSet(set, isLive) {
  return $sorted($subSet(set, set.slice().reverse(), isLive), $reversed($orders.get(set)));
}

function $reversedSequence(items, isLive) {
  if (($orders.get(items) ?? $lastAdded) !== $lastAdded) return $descendingSet(items, isLive); // when sorted
  return $reversedView(items, isLive);
}

function $reversed(compare) {
  return (a, b) => compare(b, a);
}

function $comparing(key, compare) {
  return (a, b) => compare(key(a), key(b));
}

function $thenComparing(first, second) {
  return (a, b) => first(a, b) || second(a, b);
}

function $nullsAt(sign, compare) {
  return (a, b) => (a === null ? (b === null ? 0 : sign) : b === null ? 0 - sign : compare === null ? 0 : compare(a, b));
}

function $compareNumbers(a, b) {
  return a < b ? -1 : a > b ? 1 : 0;
}
