// For each view that a handler changes: its base, how to remove from that, and perhaps what it shows now.
const $views = new WeakMap();

function $frozen(collection) {
  return Object.freeze(collection);
}

function $mutable(collection) {
  return collection !== null && Object.isFrozen(collection) ? $throw("java.lang.UnsupportedOperationException", null) : collection;
}

function $withoutNulls(items) {
  return items.includes(null) ? $null() : items;
}

function $outOfBounds(index, length) {
  return $throw("java.lang.IndexOutOfBoundsException", `Index ${index} out of bounds for length ${length}`, true);
}

function $noElement() {
  return $throw("java.util.NoSuchElementException", "There is no such element", true);
}

function $changedMeanwhile() {
  return $throw("java.util.ConcurrentModificationException", null);
}

function $arraySize(size) {
  return size < 0 ? $throw("java.lang.NegativeArraySizeException", `${size}`) : size;
}

function $newArray(size, zero) {
  return new Array($arraySize(size)).fill(zero);
}

function $arrayIndex(array, index) {
  if (index >= 0 && index < array.length) return index;
  return $throw("java.lang.ArrayIndexOutOfBoundsException", `Index ${index} out of bounds for length ${array.length}`);
}

function $element(array, index) {
  return array[index] ?? array[$arrayIndex(array, index)];
}

function $setElement(array, index, value) {
  array[index >= 0 && index < array.length ? index : $arrayIndex(array, index)] = value;
  return value;
}

function $copyRange(array, from, to, zero) {
  if (from > to) $illegalArgument(`${from} > ${to}`);
  if (from < 0 || from > array.length) $arrayIndex(array, from);
  return array.slice(from, to).concat($newArray(Math.max(to - array.length, 0), zero));
}

function $arrayCopy(source, from, target, to, length) {
  if (from < 0 || to < 0 || length < 0 || from + length > source.length || to + length > target.length) {
    $fail("java.lang.ArrayIndexOutOfBoundsException", "The range to copy is out of bounds");
  }
  source.slice(from, from + length).forEach((value, i) => (target[to + i] = value));
}

function $withCapacity(collection, capacity) {
  return capacity < 0 ? $illegalArgument(`Illegal capacity: ${capacity}`) : collection;
}

function $item(list, index) {
  return index >= 0 && index < list.length ? list[index] : $outOfBounds(index, list.length);
}

function $setItem(list, index, value) {
  const old = $item(list, index);
  list[index] = value;
  return old;
}

function $insertAll(list, index, items) {
  if (index < 0 || index > list.length) $outOfBounds(index, list.length);
  if (items.length === 1) return list.splice(index, 0, items[0]).length === 0;
  const added = items.slice();
  added.concat(list.splice(index)).forEach((item) => list.push(item));
  return added.length > 0;
}

function $removeAt(items, index) {
  if (!(index >= 0 && index < items.length)) $outOfBounds(index, items.length);
  $views.get(items)?.remove(index); // when views
  $noteChange(items); // when iterators
  return items.splice(index, 1)[0];
}

function $removeEnd(items, index, isRequired) {
  return items.length > 0 ? $removeAt(items, index) : isRequired ? $noElement() : null;
}

function $clear(items) {
  while ($views.has(items) && items.length > 0) $removeAt(items, 0); // when views
  items.length = 0;
}

// A null for equals means identity.
function $indexOf(items, sought, equals) {
  const order = $orders.get(items); // when sorted
  if (order !== undefined && order !== $lastAdded) return $searchSorted(items, sought, order); // when sorted
  return equals === null ? items.indexOf(sought) : items.findIndex((item) => equals(sought, item));
}

function $lastIndexIn(items, sought, equals) {
  const fromEnd = $indexOf(items.slice().reverse(), sought, equals);
  return fromEnd < 0 ? -1 : items.length - 1 - fromEnd;
}

function $removeItem(items, sought, equals) {
  const index = $indexOf(items, sought, equals);
  if (index >= 0) $removeAt(items, index);
  return index >= 0;
}

// An ArrayList or an ArrayDeque tests every element first. The others remove as they go.
function $removeIf(items, test, testsFirst) {
  const doomed = testsFirst ? items.map(test) : null;
  if (testsFirst && !doomed.includes(true)) return false;
  const size = items.length;
  for (let tested = 0; tested < size; tested = tested + 1) {
    const index = tested - size + items.length;
    if (testsFirst ? doomed[tested] : test(items[index])) $removeAt(items, index);
  }
  return items.length < size;
}

function $keepOnly(items, others, equals, keepsShared) {
  const sought = others === items ? others.slice() : others;
  return $removeIf(items, (item) => $indexOf(sought, item, equals) >= 0 !== keepsShared, true);
}

function $containsAll(items, others, equals) {
  return others.every((other) => $indexOf(items, other, equals) >= 0);
}

function $forEach(items, action) {
  const size = items.length;
  for (let i = 0; i < size; i = i + 1) {
    action(items[i]);
    if (items.length !== size) $changedMeanwhile();
  }
}

function $replaceEach(list, replace) {
  list.forEach((item, i) => (list[i] = replace(item)));
}

function $subList(list, from, to, isLive) {
  if (from < 0 || to > list.length) $outOfBounds(from < 0 ? from : to, list.length);
  if (from > to) $illegalArgument(`fromIndex(${from}) > toIndex(${to})`);
  const view = list.slice(from, to);
  if (isLive) $views.set(view, { remove: (index) => $removeAt(list, from + index), base: list }); // when views
  return view;
}

// Among elements that came in no particular order, which of two that tie is first cannot be known.
function $requireNoTie(a, b, compare) {
  if (compare(a, b) === 0 && $compareJson(a, b) !== 0) {
    $limit("an order among elements of a HashMap or HashSet that tie. Break the tie with thenComparing");
  }
}

// Makes the comparisons that Java makes on a short list, so that a comparator which is not a true
// order, such as a > b ? 1 : -1, gives Java's result. Java merges a longer list instead.
function $sort(items, compare, wasUnordered) {
  let run = items.length < 2 ? items.length : 2;
  const descends = run === 2 && compare(items[1], items[0]) < 0;
  while (run < items.length && compare(items[run], items[run - 1]) < 0 === descends) run = run + 1;
  const sorted = items.slice(0, run);
  if (descends) sorted.reverse();
  for (let i = run; i < items.length; i = i + 1) sorted.splice($placeAfter(sorted, items[i], compare), 0, items[i]);
  for (let i = 0; i < sorted.length; i = i + 1) {
    items[i] = sorted[i];
    if (i > 0 && wasUnordered) $requireNoTie(sorted[i - 1], sorted[i], compare);
    if (i > 0 && sorted.length >= 32 && sorted[i - 1] !== sorted[i]) $requireTrueOrder(sorted[i - 1], sorted[i], compare);
  }
  $noteChange(items); // when iterators
  return items;
}

// The index after all the sorted items that are not greater.
function $placeAfter(sorted, item, compare) {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compare(item, sorted[middle]) < 0) high = middle;
    else low = middle + 1;
  }
  return low;
}

function $requireTrueOrder(a, b, compare) {
  const order = compare(a, b);
  if (order > 0 || Math.sign(order) + Math.sign(compare(b, a)) !== 0) $limit("a sort by a comparator that contradicts itself. Return 0 for a tie");
}

function $sortRange(array, from, to, compare) {
  $sort($arrayRange(array, from, to), compare, false).forEach((item, i) => (array[from + i] = item));
}

function $arrayRange(array, from, to) {
  if (from > to) $illegalArgument(`fromIndex(${from}) > toIndex(${to})`);
  if (from < 0 || to > array.length) $fail("java.lang.ArrayIndexOutOfBoundsException", `The range from ${from} to ${to} is out of bounds`);
  return array.slice(from, to);
}

function $rotate(list, distance) {
  const cut = list.length === 0 ? 0 : $floorMod(0 - distance, list.length);
  list.slice(cut).concat(list.slice(0, cut)).forEach((item, i) => (list[i] = item));
}

// Gives the first of the least elements for a sign of 1, and of the greatest for -1.
function $extreme(items, compare, sign, isUnordered) {
  const best = items.reduce((found, item) => (compare(found, item) * sign > 0 ? item : found));
  if (isUnordered) items.forEach((item) => $requireNoTie(best, item, compare));
  return best;
}

function $binarySearch(items, sought, compare) {
  let low = 0;
  let high = items.length - 1;
  while (low <= high) {
    const middle = (low + high) >>> 1;
    const order = compare(items[middle], sought);
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle - 1;
  }
  return -1 - low;
}

function $equalLists(a, b, equals) {
  if (a === null || b === null) return a === b;
  return a.length === b.length && a.every((item, i) => (equals === null ? item === b[i] : equals(item, b[i])));
}

function $listText(items, text) {
  return items === null ? "null" : `[${items.map((item) => text(item)).join(", ")}]`;
}

function $hashList(items, hash) {
  return items === null ? 0 : items.reduce((sum, item) => (Math.imul(sum, 31) + hash(item)) | 0, 1);
}

function $toArray(items, array) {
  if (array.length < items.length) return items.slice();
  items.forEach((item, i) => (array[i] = item));
  if (array.length > items.length) array[items.length] = null;
  return array;
}

// Twice the number of a collection's removals and sorts. With its size, that grows on every change.
const $changes = new WeakMap();

function $noteChange(collection) {
  $changes.set(collection, ($changes.get(collection) ?? 0) + 2);
}

function $version(items) {
  const base = $views.get(items)?.base; // when views
  if (base !== undefined) return Array.isArray(base) ? $version(base) : $mapSize(base) + ($changes.get(base) ?? 0); // when views
  return items.length + ($changes.get(items) ?? 0);
}

function $iterator(items, isList) {
  return { items, isList, index: 0, last: -1, end: items.length, version: $version(items) };
}

// A list's iterator looks at the size as it is now; the others have already found their next node.
function $hasNext(iterator) {
  return iterator.isList ? iterator.index !== iterator.items.length : iterator.index < iterator.end;
}

function $next(iterator) {
  if ($version(iterator.items) !== iterator.version) $changedMeanwhile();
  if (iterator.index >= iterator.end) $noElement();
  iterator.last = iterator.index;
  iterator.index = iterator.index + 1;
  if ($views.get(iterator.items)?.show !== undefined) return $views.get(iterator.items).show(iterator.last); // when views
  return iterator.items[iterator.last];
}

function $current(iterator) {
  if (iterator.last < 0) $throw("java.lang.IllegalStateException", null);
  return $version(iterator.items) === iterator.version ? iterator.last : $changedMeanwhile();
}

function $removeCurrent(iterator) {
  $removeAt(iterator.items, $current(iterator));
  Object.assign(iterator, { index: iterator.last, last: -1, end: iterator.end - 1, version: $version(iterator.items) });
}

function $isAmong(items) {
  return (item) => items.includes(item);
}

function $frequency(items, sought, equals) {
  return items.filter((item) => $indexOf([item], sought, equals) === 0).length;
}

function $forEachRemaining(iterator, action) {
  while ($hasNext(iterator)) action($next(iterator));
}

function $removeLast(items, sought, equals) {
  const index = $lastIndexIn(items, sought, equals);
  if (index >= 0) $removeAt(items, index);
  return index >= 0;
}

function $iteratorAt(list, index) {
  return index < 0 || index > list.length ? $outOfBounds(index, list.length) : Object.assign($iterator(list, true), { index });
}

function $previous(iterator) {
  if ($version(iterator.items) !== iterator.version) $changedMeanwhile();
  if (iterator.index === 0) $noElement();
  iterator.index = iterator.index - 1;
  iterator.last = iterator.index;
  return iterator.items[iterator.last];
}

function $addAtCursor(iterator, item) {
  if ($version(iterator.items) !== iterator.version) $changedMeanwhile();
  if ($views.has(iterator.items)) $limit("an iterator that adds to a view"); // when views
  iterator.items.splice(iterator.index, 0, item);
  Object.assign(iterator, { index: iterator.index + 1, last: -1, end: iterator.end + 1, version: $version(iterator.items) });
}

function $reversedView(items, isLive) {
  const view = items.slice().reverse();
  if (isLive) $views.set(view, { remove: (index) => $removeAt(items, items.length - 1 - index), base: items }); // when views
  return view;
}
