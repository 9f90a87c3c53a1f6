// For each view that a handler changes: how to remove from what it shows, and that one's size.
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
  array[$arrayIndex(array, index)] = value;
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
  const added = items.slice();
  added.concat(list.splice(index)).forEach((item) => list.push(item));
  return added.length > 0;
}

function $removeAt(items, index) {
  $item(items, index);
  $views.get(items)?.remove(index); // when views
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
  if (order !== undefined && order !== $lastAdded) return items.findIndex((item) => order(sought, item) === 0); // when sorted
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

function $removeIf(items, test) {
  const doomed = items.map((item) => test(item));
  for (let i = doomed.length - 1; i >= 0; i = i - 1) {
    if (doomed[i]) $removeAt(items, i);
  }
  return doomed.includes(true);
}

function $keepOnly(items, others, equals, keepsShared) {
  const sought = others === items ? others.slice() : others;
  return $removeIf(items, (item) => $indexOf(sought, item, equals) >= 0 !== keepsShared);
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
  if (isLive) $views.set(view, { remove: (index) => $removeAt(list, from + index), size: () => list.length }); // when views
  return view;
}

// Among elements that came in no particular order, which of two that tie is first cannot be known.
function $requireNoTie(a, b, compare) {
  if (compare(a, b) === 0 && $compareJson(a, b) !== 0) {
    $limit("an order among elements of a HashMap or HashSet that tie. Break the tie with thenComparing");
  }
}

function $sort(items, compare, wasUnordered) {
  items.sort(compare);
  for (let i = 1; wasUnordered && i < items.length; i = i + 1) $requireNoTie(items[i - 1], items[i], compare);
  return items;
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

function $sizeBehind(items) {
  if ($views.has(items)) return $views.get(items).size(); // when views
  return items.length;
}

function $iterator(items, isList) {
  return { items, isList, index: 0, last: -1, end: items.length, size: $sizeBehind(items) };
}

// A list's iterator looks at the size as it is now; the others have already found their next node.
function $hasNext(iterator) {
  return iterator.isList ? iterator.index !== iterator.items.length : iterator.index < iterator.end;
}

function $next(iterator) {
  if ($sizeBehind(iterator.items) !== iterator.size) $changedMeanwhile();
  if (iterator.index >= iterator.end) $noElement();
  iterator.last = iterator.index;
  iterator.index = iterator.index + 1;
  return iterator.items[iterator.last];
}

function $current(iterator) {
  if (iterator.last < 0) $throw("java.lang.IllegalStateException", null);
  return $sizeBehind(iterator.items) === iterator.size ? iterator.last : $changedMeanwhile();
}

function $removeCurrent(iterator) {
  $removeAt(iterator.items, $current(iterator));
  Object.assign(iterator, { index: iterator.last, last: -1, end: iterator.end - 1, size: iterator.size - 1 });
}

function $isAmong(items) {
  return (item) => items.includes(item);
}

function $frequency(items, sought, equals) {
  return items.filter((item) => $indexOf([item], sought, equals) === 0).length;
}
