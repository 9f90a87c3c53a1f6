// A Json that holds null is not a null Json.
const $jsonNull = { $twofold: null };

// The last body that was parsed just as it is, and so can be forwarded without a copy.
let $plainBody = null;

function $jsonBody(event) {
  const raw = event.bodyRaw || "{}";
  if ($digitsName.test(raw)) return $parse(raw); // when orderedKeys
  $plainBody = $usualJson.test(raw) ? JSON.parse(raw) : null;
  return $plainBody ?? $parse(raw) ?? $jsonNull;
}

function $readJson(json) {
  return json ?? null;
}

function $unwrapJson(json) {
  return json === $jsonNull ? null : json;
}

function $isJsonObject(json) {
  return json !== $jsonNull && $isObject(json);
}

function $jsonNames(json) {
  return $isJsonObject(json) ? Object.keys(json).filter((name) => !name.startsWith("$twofold")) : [];
}

function $jsonMember(json, name) {
  return ($isJsonObject(json) && Object.hasOwn(json, name) ? json[name] : null) ?? $jsonNull;
}

function $jsonElement(json, index) {
  return (Array.isArray(json) ? json[index] : null) ?? $jsonNull;
}

function $jsonAt(json, path) {
  for (const step of path.split(".")) {
    json = Array.isArray(json) && /^\d{1,9}(?![^])/.test(step) ? $jsonElement(json, Number(step)) : $jsonMember(json, step);
  }
  return json;
}

function $significantDigits(text) {
  return text.replace(/[eE].*|[-.]/g, "").replace(/^0+|0+$/g, "");
}

// The engine writes numbers from doubles. A state must keep their spelling too, which a handler can read.
function $plainJson(json, keepsSpelling) {
  if (json === $jsonNull) return null;
  if (typeof json !== "object" || json === null || (json === $plainBody && !keepsSpelling)) return json;
  if (Array.isArray(json)) return json.map((element) => $plainJson(element, keepsSpelling));
  if (typeof json.$twofold === "string") return $plainNumber(json.$twofold, keepsSpelling);
  const copy = {};
  for (const name of $jsonNames(json)) {
    $define(copy, keepsSpelling ? $storableKey(name) : name, $plainJson(json[name], keepsSpelling));
  }
  return copy;
}

function $plainNumber(digits, keepsSpelling) {
  const value = Number(digits);
  const size = Math.abs(value);
  // A double keeps fifteen digits, away from the ends of its range.
  const isSame = keepsSpelling
    ? $digitsOf(value) === digits
    : (size > 1e-300 && size < 1e300 && digits.length < 16) || (Number.isSafeInteger(value) && `${value}` === digits) || $significantDigits(value.toExponential()) === $significantDigits(digits);
  return isSame ? value + 0 : $limit(`the number ${digits} inside a Json value`);
}

function $jsonRank(value) {
  if (value === null) return 0;
  if (typeof value === "object") return Array.isArray(value) ? 4 : 5;
  return typeof value === "boolean" ? 1 : typeof value === "string" ? 3 : 2;
}

// The order in which a set with no order of its own is kept, and so written.
function $compareJson(a, b) {
  const rank = $jsonRank(a);
  if (rank !== $jsonRank(b)) return rank - $jsonRank(b);
  if (rank < 4) return a < b ? -1 : a > b ? 1 : 0;
  const left = rank === 4 ? a : $sortedMembers(a);
  const right = rank === 4 ? b : $sortedMembers(b);
  for (let i = 0; i < left.length && i < right.length; i = i + 1) {
    const order = $compareJson(left[i], right[i]);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

function $sortedMembers(object) {
  return Object.keys(object).filter((name) => name !== "$twofold" && typeof object[name] !== "function").sort().map((name) => [name, object[name]]);
}

// The engine writes 64 levels, but a checkpoint adds one to those that it reloads.
function $shallow(value, depth) {
  if (typeof value !== "object" || value === null) return value;
  if (depth > 63) $limit("a state that is nested more than 63 levels deep");
  for (const part of Object.values(value)) {
    if (typeof part === "object") $shallow(part, depth + 1);
  }
  return value;
}

// Converted elements may sort differently, as longs do when they become strings.
function $convertSet(set, convert) {
  const converted = set.map((element) => convert(element));
  return $orders.has(set) ? converted : converted.sort($compareJson);
}

// A bound function runs on the engine without the cost of a call.
const $isNegativeZero = Object.is.bind(null, -0);

// Whether doubles are already as JSON has them, so that no copy is needed.
function $areFinite(values) {
  return values.every((value) => typeof value !== "number" || (Number.isFinite(value) && !$isNegativeZero(value)));
}
