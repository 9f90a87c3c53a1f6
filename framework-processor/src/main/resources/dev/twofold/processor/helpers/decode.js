// The engine's parser fails on a raw U+2028 or U+2029, which are valid JSON.
function $parse(raw) {
  if ($inexactNumber.test(raw)) raw = $keepDigits(raw); // when exactNumbers
  raw = raw.replace(/([{,]\s*)"(\d+)"(\s*:)/g, '$1"$$twofold $2":0,"$2"$3'); // when orderedKeys
  return JSON.parse(raw.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029"));
}

function $body(event) {
  const json = $parse(event.bodyRaw ?? "{}");
  if (typeof json === "object" && json !== null && !Array.isArray(json)) return json;
  throw new Error(`The body of ${event.eventType} is not a JSON object`);
}

const $inexactNumber = /(?:"\s*:|[,[]|^)\s*(?:-?\d+[.eE]|-?\d{16}|-0)|"\$twofold/;

// Wraps each number that would not print as it is written, such as 1.10.
function $keepDigits(raw) {
  if (raw.includes('"$twofold')) $limit("an event with the reserved name $twofold");
  return raw.replace(/((?:"[^"\\]*(?:\\[^][^"\\]*)*"|[^"\d-])*)(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|[^]|$)/g, (all, before, digits) =>
    digits.length < 2 || (digits.length < 16 && `${Number(digits)}` === digits) ? all : `${before}{"$twofold":"${digits}"}`);
}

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
  return json === undefined || json === null ? null : $isObject(json) ? json : $unfit(json, name, "an object");
}

// A number and the string of its digits read alike.
function $readString(json, name) {
  if (typeof json === "string") return $loneSurrogate.test(json) ? $limit(`half of a surrogate pair in ${name}`) : json;
  if (json === undefined || json === null) return null;
  return typeof json !== "object" ? `${json}` : (json.$twofold ?? $unfit(json, name, "a string"));
}

function $readDigits(json, name) {
  const text = $readString(json, name);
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

function $readDecimal(json, name) {
  const text = $readString(json, name);
  if (text === null || /^(?:[1-9]\d{0,99}|0)(?:\.\d{1,99})?(?![^])/.test(text)) return text;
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
  const text = $readString(json, name);
  try {
    return text === null ? null : parse(text);
  } catch (thrown) {
    return $unfit(json, name, `valid (${$caught(thrown).message})`);
  }
}

function $readList(json, name, read) {
  return json === undefined || json === null ? null : Array.isArray(json) ? json.map((element) => read(element)) : $unfit(json, name, "an array");
}

function $readSet(json, name, set, equals, read) {
  const elements = $readList(json, name, read);
  return elements === null ? null : $setOf(set, elements, equals);
}

function $readMap(json, name, map, readKey, readValue) {
  if ($readObject(json, name) === null) return null;
  for (let member of Object.keys(json)) {
    if (/^\d+(?![^])/.test(member)) continue; // when orderedKeys
    member = member.replace(/^\$twofold /, ""); // when orderedKeys
    $put(map, readKey(member), readValue(json[member]));
  }
  return map;
}
