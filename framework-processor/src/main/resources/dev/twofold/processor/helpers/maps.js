// A map is an object. One whose order of insertion matters lists its keys under $twofold.
function $linkedMap() {
  return { $twofold: [] };
}

// The names of each sorted map, in order, once they have been sorted.
const $sortedNames = new WeakMap();

function $sortedMap(map, compare, unkey) {
  if (Object.keys(map).length < 2) $sortedNames.set(map, Object.keys(map));
  const compareNames = (a, b) => compare(a === null ? null : unkey(a), b === null ? null : unkey(b));
  return $sorted(map, Object.assign(compareNames, { isOfEnum: compare.isOfEnum }));
}

// Returns the name under which a key is held, or null.
function $nameOf(map, key) {
  if (key !== null && Object.hasOwn(map, key) && key !== "$twofold") return key;
  const compare = $orders.get(map); // when sorted
  if (compare !== undefined) return $sortedNameOf(map, key, compare); // when sorted
  return map === null ? $null() : null;
}

// A comparator may take different keys for one, as that of BigDecimal does.
function $sortedNameOf(map, key, compare) {
  const names = key === null ? [] : $sortedNames.get(map);
  if (names === undefined) return Object.keys(map).find((name) => compare(key, name) === 0) ?? null;
  return names[$searchSorted(names, key, compare)] ?? null;
}

// Most helpers start with a key that is held under its own name, which needs no further call.
function $get(map, key, fallback) {
  if (Object.hasOwn(map, key) && key !== null && key !== "$twofold") return map[key];
  const name = $nameOf(map, key); // when sorted
  if (name !== null) return map[name]; // when sorted
  return fallback;
}

// The engine writes a control character in a key, and then cannot load the state.
function $storableKey(key) {
  const isUnfit = key === null || (typeof key === "string" && (/^\$twofold|[\x00-\x08\x0a-\x1f]/.test(key) || $loneSurrogate.test(key)));
  return isUnfit ? $limit(`the key ${JSON.stringify(key)} in a map`) : `${key}`;
}

function $put(map, key, value) {
  let name = Object.hasOwn(map, key) && key !== null && key !== "$twofold" ? key : null;
  name = name ?? $nameOf(map, key); // when sorted
  if (name === null) return $insert(map, key, value);
  const old = map[name];
  map[name] = value;
  return old;
}

const $usualKey = /^[^$_\x00-\x1f\ud800-\udfff][^\x00-\x1f\ud800-\udfff]*(?![^])/;

// Takes a key that the map does not have.
function $insert(map, key, value) {
  if (key === null) $orders.get(map)?.(key, key); // when sorted
  if (typeof key === "number" || (key !== null && $usualKey.test(key))) map[key] = value;
  else $define(map, $storableKey(key), value);
  $lastGrown = map;
  $sortedNames.get(map)?.splice($placeAfter($sortedNames.get(map), key, $orders.get(map)), 0, `${key}`); // when sorted
  map.$twofold?.push(`${key}`); // when linked
  return null;
}

function $removeKey(map, key) {
  let name = Object.hasOwn(map, key) && key !== null && key !== "$twofold" ? key : null;
  name = name ?? $nameOf(map, key); // when sorted
  if (name === null) return null;
  const old = map[name];
  delete map[name];
  $noteChange(map); // when iterators
  $sortedNames.get(map)?.splice($sortedNames.get(map).indexOf(`${name}`), 1); // when sorted
  map.$twofold?.splice(map.$twofold.indexOf(`${name}`), 1); // when linked
  $views.get(map)?.remove(name); // when views
  return old;
}

function $names(map) {
  if (map.$twofold !== undefined) return map.$twofold.slice(); // when linked
  if ($orders.has(map) && !$sortedNames.has(map)) $sortedNames.set(map, Object.keys(map).sort($orders.get(map))); // when sorted
  if ($sortedNames.has(map)) return $sortedNames.get(map).slice(); // when sorted
  return Object.keys(map);
}

function $mapSize(map) {
  if (map.$twofold !== undefined) return map.$twofold.length; // when linked
  return Object.keys(map).length;
}

function $putIfAbsent(map, key, value) {
  if ($orders.has(map)) return $get(map, key, null) ?? $put(map, key, value); // when sorted
  if (!Object.hasOwn(map, key) || key === null || key === "$twofold") return $insert(map, key, value);
  return map[key] ?? $put(map, key, value);
}

function $putAtEnd(map, key, value, isFirst) {
  if ($orders.has(map)) $throw("java.lang.UnsupportedOperationException", null); // when sorted
  const old = $put(map, key, value);
  const names = map.$twofold;
  if (names === undefined || names.at(isFirst ? 0 : -1) === `${key}`) return old;
  names.splice(names.indexOf(`${key}`), 1);
  names.splice(isFirst ? 0 : names.length, 0, `${key}`);
  $noteChange(map); // when iterators
  return old;
}

function $putAll(map, source) {
  let isPlain = !Object.hasOwn(source, "__proto__");
  isPlain = isPlain && !$orders.has(map); // when sorted
  isPlain = isPlain && map.$twofold === undefined && source.$twofold === undefined; // when linked
  if (isPlain) return Object.assign(map, source);
  $names(source).forEach((name) => $put(map, name, source[name]));
  return map;
}

function $copyMap(source) {
  if (source.$twofold !== undefined) return $putAll({}, source); // when linked
  return { ...source };
}

function $clearMap(map) {
  $names(map).forEach((name) => $removeKey(map, name));
}

// What compute and merge do with their result.
function $putOrRemove(map, key, value) {
  if (value === null) $removeKey(map, key);
  else $put(map, key, value);
  return value;
}

let $lastGrown = null;

function $computeIfAbsent(map, name, key, make) {
  const held = $get(map, name, null);
  if (held !== null) return held;
  $lastGrown = null;
  const value = make(key);
  if ($lastGrown === map) $limit("a computeIfAbsent whose function adds to the same map, which most maps forbid");
  if (value !== null) $put(map, name, value);
  return value;
}

function $compute(map, name, key, change, onlyIfPresent) {
  const held = $get(map, name, null);
  return held === null && onlyIfPresent ? null : $putOrRemove(map, name, change(key, held));
}

function $merge(map, key, value, combine) {
  const isHeld = Object.hasOwn(map, key) && key !== null && key !== "$twofold";
  if (!isHeld && $orders.has(map)) return $mergeSorted(map, key, value, combine); // when sorted
  if (!isHeld) return $insert(map, key, value) ?? value;
  const merged = map[key] === null ? value : combine(map[key], value);
  if (merged === null) $removeKey(map, key);
  else map[key] = merged;
  return merged;
}

function $mergeSorted(map, key, value, combine) {
  const held = $get(map, key, null);
  return $putOrRemove(map, key, held === null ? value : combine(held, value));
}

function $holds(map, key, value, equals) {
  const name = $nameOf(map, key);
  return name !== null && (equals === null ? value === map[name] : equals(value, map[name]));
}

function $forEachEntry(map, unkey, action) {
  const names = $names(map);
  for (const name of names) {
    if (!Object.hasOwn(map, name)) $changedMeanwhile();
    action(unkey(name), map[name]);
  }
  if ($mapSize(map) !== names.length) $changedMeanwhile();
  if (map.$twofold?.some((name, i) => name !== names[i])) $changedMeanwhile(); // when linked
}

function $replaceValues(map, unkey, replace) {
  $names(map).forEach((name) => (map[name] = replace(unkey(name), map[name])));
}

function $view(map, names, show, isLive) {
  const view = names.map((name) => show(name));
  if (isLive) $views.set(view, { remove: (index) => $removeKey(map, names.splice(index, 1)[0]), base: map, show: (index) => show(names[index]) }); // when views
  return view;
}

// The keys of a map with no order are sorted, as every such set is.
function $keySet(map, key, unkey, isLive) {
  const names = $names(map);
  if ($orders.has(map)) return $sorted($view(map, names, unkey, isLive), $comparing(key, $orders.get(map))); // when sorted
  if (map.$twofold !== undefined) return $view(map, names, unkey, isLive); // when linked
  const isText = names.length === 0 || unkey(names[0]) === names[0];
  return $view(map, isText ? names.sort() : names.sort($comparing(unkey, $compareJson)), unkey, isLive);
}

function $values(map, isLive) {
  return $view(map, $names(map), (name) => map[name], isLive);
}

// An entry shows what is put under its key later, and can change it.
const $Entry = class {
  #map;
  #name;

  constructor(map, name, key) {
    this.#map = map;
    this.#name = name;
    this.key = key;
    this.first = map[name];
  }

  get value() {
    return Object.hasOwn(this.#map, this.#name) ? this.#map[this.#name] : this.first;
  }

  store(value) {
    this.first = value;
    if (Object.hasOwn(this.#map, this.#name)) this.#map[this.#name] = value;
  }
};

function $entries(map, unkey, isLive) {
  const show = (name) => new $Entry(map, name, unkey(name));
  return isLive ? $view(map, $names(map), show, true) : $names(map).map(show);
}

// For a loop that only reads the entries of a map that it does not change.
function $pairs(map, unkey) {
  return $names(map).map((name) => ({ key: unkey(name), value: map[name] }));
}

function $entryAt(map, name, unkey) {
  return name === null || name === undefined ? null : { key: unkey(name), value: map[name] };
}

function $setValue(entry, value) {
  if (entry.store === undefined) $throw("java.lang.UnsupportedOperationException", "This entry cannot be changed", true);
  const old = entry.value;
  entry.store(value);
  return old;
}

function $pollEntry(map, index, unkey) {
  const entry = $entryAt(map, $names(map).at(index), unkey);
  if (entry !== null) $removeKey(map, $names(map).at(index));
  return entry;
}

function $nearestEntry(map, key, sign, isInclusive, unkey) {
  return $entryAt(map, $nearest($names(map), $orders.get(map), key, sign, isInclusive), unkey);
}

function $subMap(map, names, isLive) {
  const view = $orderedAs({}, map);
  names.forEach((name) => $define(view, name, map[name]));
  if (isLive) $views.set(view, { remove: (name) => $removeKey(map, name) }); // when views
  return view;
}

function $mapSide(map, key, sign, isInclusive, isLive) {
  return $subMap(map, $side($names(map), $orders.get(map), key, sign, isInclusive), isLive);
}

function $mapBetween(map, from, includesFrom, to, includesTo, isLive) {
  return $subMap(map, $between($names(map), $orders.get(map), from, includesFrom, to, includesTo), isLive);
}

function $descendingMap(map, isLive) {
  return $sorted($subMap(map, $names(map), isLive), $reversed($orders.get(map)));
}

function $reversedMap(map, isLive) {
  if ($orders.has(map)) return $descendingMap(map, isLive); // when sorted
  const view = $subMap(map, $names(map), isLive);
  if (map.$twofold !== undefined) view.$twofold = $names(map).reverse(); // when linked
  return view;
}

// Takes keys and values in turn, none of them null and no key twice.
function $mapOf(pairs) {
  const map = {};
  if (pairs.includes(null)) $null();
  for (let i = 0; i < pairs.length; i = i + 2) {
    const key = pairs[i];
    if (!(key in map) && $usualKey.test(key)) map[key] = pairs[i + 1];
    else if ($put(map, key, pairs[i + 1]) !== null) $illegalArgument(`duplicate key: ${key}`);
  }
  return map;
}

function $mapOfEntries(entries, key) {
  return $mapOf(entries.flatMap((entry) => [key(entry.key), entry.value]));
}

function $immutableMap(source) {
  return $mapOf($names(source).flatMap((name) => [name, source[name]]));
}

function $singletonMap(key, value) {
  const map = {};
  $put(map, key, value);
  return map;
}

function $equalMaps(a, b, equals) {
  return b !== null && $mapSize(a) === $mapSize(b) && $names(a).every((name) => $holds(b, name, a[name], equals));
}

function $mapText(map, unkey, keyText, valueText) {
  return `{${$names(map).map((name) => `${keyText(unkey(name))}=${valueText(map[name])}`).join(", ")}}`;
}

// Copies a map for its JSON, or from it. A null for convertKey keeps the keys.
function $convertMap(map, convertKey, convertValue) {
  const copy = map.$twofold === undefined ? {} : $linkedMap();
  for (const name of map.$twofold ?? Object.keys(map)) {
    const key = convertKey === null ? name : convertKey(name);
    $define(copy, key, convertValue(map[name]));
    copy.$twofold?.push(key);
  }
  return copy;
}

function $storeInEntry(value) {
  this.value = value;
}
