// The engine's parser fails on a raw U+2028 or U+2029, which are valid JSON.
function $parseText(text) {
  return JSON.parse(text.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029"));
}

// Takes any JSON. Its callers give what passes $usualJson straight to the engine.
function $parse(raw) {
  raw = $keepDigits($requireReadable(raw)); // when exactNumbers
  raw = $keepOrder(raw); // when orderedKeys
  return $parseText(raw);
}

const $digitsName = /"[0-9]+"\s*:/;

// An object lists its names of digits first, so each gets a marker that keeps its place.
function $keepOrder(raw) {
  return raw.replace(/([{,]\s*)"(\d+)"(\s*:)/g, '$1"$$twofold $2":0,"$2"$3');
}

function $body(event) {
  const json = $parse(event.bodyRaw || "{}");
  if (json?.$twofold !== undefined) $unfit(json, "The body", "an object"); // when exactNumbers
  if (typeof json === "object" && json !== null && !Array.isArray(json)) return json;
  throw new Error(`The body of ${event.eventType} is not a JSON object`);
}

// What the last key was made from, until a handler takes it.
let $keyed = null;

function $decodeForKey(event, read) {
  const raw = event.bodyRaw;
  let isUsual = $usualJson.test(raw);
  isUsual = isUsual && !$digitsName.test(raw); // when orderedKeys
  const json = isUsual ? JSON.parse(raw) : $body(event);
  return ($keyed = { raw, json, read, body: read(json) }).body;
}

function $decodeAgain(event, read) {
  const keyed = $keyed;
  $keyed = null;
  return keyed === null || keyed.raw !== event.bodyRaw ? read($body(event)) : keyed.read === read ? keyed.body : read(keyed.json);
}

// An object that needs none of the care that $parse can take. Only an anchored pattern is fast on the engine.
const $usualJson = /^\{(?:[^"0-9-]*"(?!\$twofold)[^"\\\u2028\u2029]*(?:"|(?:\\(?:["\\/tnrbf]|u(?![dD][89a-fA-F])|u[dD][89abAB]..\\u[dD][c-fC-F])[^"\\\u2028\u2029]*)+"(?!\s*:)|(?:\\(?:["\\/t]|u(?!00[01]|[dD]))[^"\\\u2028\u2029]*)+"(?=\s*:))|[^"0-9-]*(?:-?[1-9][0-9]{0,14}|0|(?![-0-9.]{16})-?(?:[1-9][0-9]*|0)\.[0-9]*[1-9])[ ,\]}\t\r\n])*[^"0-9-]*$/;

function $requireReadable(raw) {
  if (raw.includes('"$twofold')) $limit("an event with the reserved name $twofold");
  if (!raw.includes("\\")) return raw;
  const marked = raw.replace(/\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|(u[dD][89a-fA-F])|(u00(?!09)[01]|[bfnr])|.)/g, (all, half, control) =>
    half ? $limit("an event with half of a surrogate pair") : control ? "\0" : "");
  return /\0[^"\0]*"\s*:/.test(marked) ? $limit("an event with a control character in a name") : raw;
}

// Wraps each number whose digits its value does not tell, such as 1.10. Its constructor tells it from an object.
function $keepDigits(raw) {
  return raw.replace(/((?:"[^"\\]*(?:\\[^][^"\\]*)*"|[^"\d-])*)(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|[^]|$)/g, (all, before, digits) =>
    /[eE]|.{16}|\.\d*0$|^-0$/.test(digits) ? `${before}{"$twofold":"${digits}","constructor":0}` : all);
}

// The engine's plain printing of a fraction can miss its last digit.
function $digitsOf(number) {
  if (Number.isInteger(number)) return `${number}`;
  const [mantissa, exponent] = Math.abs(number).toExponential().split("e");
  const point = Number(exponent) + 1;
  const digits = `${"0".repeat(Math.max(1 - point, 0))}${mantissa.replace(".", "")}`;
  return `${number < 0 ? "-" : ""}${digits.slice(0, Math.max(point, 1))}.${digits.slice(Math.max(point, 1))}`;
}

// The member of an event that is being read.
let $field = null;

function $member(json, ...names) {
  for (const name of names) {
    if (Object.hasOwn(json, name)) return json[name];
  }
}

function $unfit(json, name, expected) {
  return $throw("java.lang.IllegalArgumentException", `${name} must be ${expected}, but is ${json?.$twofold ?? JSON.stringify(json)}`, true);
}

function $isObject(json) {
  return typeof json === "object" && json !== null && !Array.isArray(json) && typeof json.$twofold !== "string";
}

function $readObject(json, name) {
  if (json === undefined || json === null) return null;
  return typeof json === "object" && !Array.isArray(json) && typeof json.$twofold !== "string" ? json : $unfit(json, name, "an object");
}

// A number and the string of its digits read alike.
function $readString(json, name, expected) {
  if (typeof json === "string") return json;
  if (json === undefined || json === null) return null;
  return typeof json === "number" ? $digitsOf(json) : typeof json === "boolean" ? `${json}` : (json.$twofold ?? $unfit(json, name, expected ?? "a string"));
}

function $readDigits(json, name) {
  const text = $readString(json, name, "a number");
  if (text === null) return null;
  return text.length <= 1000 && /^[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?(?![^])/.test(text) ? text : $unfit(json, name, "a number");
}

// Gives the digits as a BigInt, and how many of them are after the point.
function $readScaled(json, name) {
  const text = $readDigits(json, name);
  if (text === null) return null;
  const [mantissa, exponent] = text.replace("+", "").split(/[eE]/);
  const [whole, fraction] = mantissa.split(".");
  const scale = (fraction ?? "").length - Number(exponent ?? "0");
  if (scale > 1000 || scale < -1000) $unfit(json, name, "a number with a scale of at most 1000");
  const magnitude = BigInt(`${whole.replace("-", "")}${fraction ?? ""}${"0".repeat(scale < 0 ? 0 - scale : 0)}`);
  return { unscaled: text[0] === "-" ? 0n - magnitude : magnitude, scale: Math.max(scale, 0) };
}

function $readWhole(json, name, bits) {
  const number = $readScaled(json, name);
  if (number === null) return null;
  const unit = BigInt(`1${"0".repeat(number.scale)}`);
  const whole = number.unscaled / unit;
  const fits = whole * unit === number.unscaled && (bits === 0 || BigInt.asIntN(bits, whole) === whole);
  return fits ? whole : $unfit(json, name, bits === 0 ? "a whole number" : `a whole number of ${bits} bits`);
}

function $readInt(json, name) {
  if (typeof json === "number" && (json | 0) === json) return json | 0;
  return json === undefined || json === null ? null : Number($readWhole(json, name, 32));
}

function $readSmall(json, name, bound) {
  const value = $readInt(json, name);
  return value !== null && (value >= bound || value < 0 - bound) ? $unfit(json, name, `a whole number below ${bound}`) : value;
}

function $readLong(json, name) {
  if (Number.isSafeInteger(json)) return json + 0;
  return json === undefined || json === null ? null : $long($readWhole(json, name, 64));
}

function $readBigInteger(json, name) {
  return json === undefined || json === null ? null : `${$readWhole(json, name, 0)}`;
}

const $usualDecimal = /^(?:-?[1-9][0-9]{0,99}|0)(?:\.[0-9]{1,99})?(?![^])/;

function $readDecimal(json, name) {
  const text = typeof json === "string" ? json : $readString(json, name, "a number");
  if (text === null || $usualDecimal.test(text)) return text;
  const number = $readScaled(json, name);
  return $decimal(number.unscaled, number.scale);
}

function $readDouble(json, name) {
  if (json === undefined || json === null) return null;
  const value = typeof json === "number" ? json : Number($readDigits(json, name));
  return Number.isFinite(value) ? value : $unfit(json, name, "within the range of a double");
}

function $readFloat(json, name) {
  const value = $readDouble(json, name);
  return value === null ? null : Number.isFinite(Math.fround(value)) ? Math.fround(value) : $unfit(json, name, "within the range of a float");
}

function $readBoolean(json, name) {
  if (typeof json === "boolean") return json;
  return json === undefined || json === null ? null : json === "true" || (json !== "false" && $unfit(json, name, "true or false"));
}

function $readChar(json, name) {
  const text = $readString(json, name);
  return text === null || text.length === 1 ? text : $unfit(json, name, "one character");
}

function $readEnum(json, name, constants) {
  const text = $readString(json, name);
  return text === null ? null : (constants.get(text) ?? $unfit(json, name, "one of the enum's constants"));
}

function $readText(json, name, parse) {
  const text = typeof json === "string" ? json : $readString(json, name);
  try {
    return text === null ? null : parse(text);
  } catch (thrown) {
    return $unfit(json, name, `valid (${$caught(thrown).message})`);
  }
}

function $readList(json, name, read) {
  return json === undefined || json === null ? null : Array.isArray(json) ? json.map(read) : $unfit(json, name, "an array");
}

function $readSet(json, name, set, equals, read) {
  const elements = $readList(json, name, read);
  return elements === null ? null : $setOf(set, elements, equals);
}

// A null for readKey keeps the names. Parsing has refused those with characters that cannot be stored.
function $readMap(json, name, map, readKey, readValue) {
  if (json?.constructor !== Object && $readObject(json, name) === null) return null;
  let isPlain = readKey === null;
  isPlain = isPlain && !$orders.has(map); // when sorted
  isPlain = isPlain && map.$twofold === undefined; // when linked
  for (let member of Object.keys(json)) {
    if (Object.hasOwn(json, `$twofold ${member}`)) continue; // when orderedKeys
    member = member.replace(/^\$twofold /, ""); // when orderedKeys
    if (isPlain && member[0] !== "$" && member[0] !== "_") map[member] = readValue(json[member]);
    else $put(map, readKey === null ? member : readKey(member), readValue(json[member]));
  }
  return map;
}

// A long in a composite key may have more digits than a number can keep.
function $keyParts(name) {
  if (!/\d{16}|[\u2028\u2029]/.test(name)) return JSON.parse(name);
  return $parseText(name.replace(/"(?:[^"\\]|\\[^])*"|-?\d{16,}/g, (token) => (token[0] === '"' ? token : `"${token}"`)));
}
