// The Java file and line that is running. It is set only before what may reach a limit.
let $at = "";

// Where a value was last made that the engine's JSON would change, if one ever was.
let $unsafeAt = null;

let $removed = false;

function $limit(what) {
  throw new Error(`${$at}: the engine cannot hold this, though the JVM can: ${what}`);
}

function $error(className, message) {
  const error = new Error(message === null ? className : `${className}: ${message}`);
  return Object.assign(error, { javaClass: className, javaMessage: message, javaCause: null });
}

function $throw(className, message, isOwnWording) {
  throw Object.assign($error(className, message), { isOwnWording });
}

function $null() {
  return $throw("java.lang.NullPointerException", "A value is null", true);
}

function $explain(error, message, cause) {
  if (message !== null) error.message = `${error.javaClass}: ${message}`;
  return Object.assign(error, { javaMessage: message, javaCause: cause });
}

// A limit is not one of Java's exceptions, so no handler may catch it.
function $caught(thrown) {
  if (thrown instanceof TypeError) {
    return Object.assign($error("java.lang.NullPointerException", thrown.message), { isOwnWording: true });
  }
  if (thrown.javaClass === undefined) throw thrown;
  return thrown;
}

function $message(error) {
  return error.isOwnWording ? $limit(`the JDK's own words for "${error.message}"`) : error.javaMessage;
}

function $exceptionText(error) {
  const message = $message(error);
  return message === null ? error.javaClass : `${error.javaClass}: ${message}`;
}

function $wrap(tag, value) {
  return value === null ? null : { $twofold: tag, value };
}

// Stands for a sought value of a class that the collection cannot contain.
const $absent = { $twofold: "absent" };

function $simpleName(className) {
  return className.replace(/^.*[.$]/, "");
}

function $enumValue(name, names, values, className) {
  return values[names.indexOf(name)] ?? $throw("java.lang.IllegalArgumentException", `No enum constant ${className}.${name}`);
}

const $surrogate = /[\ud800-\udfff]/;

const $loneSurrogate = /[\ud800-\udbff](?![\udc00-\udfff])|(?:^|[^\ud800-\udbff])[\udc00-\udfff]/;

// Notes text that may have been cut inside a character.
function $piece(value) {
  const text = typeof value === "string" ? value : Array.isArray(value) ? value.join("") : value?.text;
  if (text === undefined || $surrogate.test(text)) $unsafeAt = $at;
  return value;
}

// The engine would write a BigInt as a string, and half a character as U+FFFD.
function $checked(value) {
  if ($unsafeAt === null) return value;
  if (typeof value === "object" && value !== null) {
    Object.values(value).forEach($checked);
  } else if (typeof value === "bigint" || (typeof value === "string" && $loneSurrogate.test(value))) {
    $at = $unsafeAt;
    $limit(typeof value === "string" ? "text with half of a surrogate pair" : `the long ${value}, which is beyond 2^53. Mark its field @JsonFormat(shape = STRING)`);
  }
  return value;
}

// A checkpoint loses the sign of zero, so it is never kept.
function $finite(value, place) {
  if (!Number.isFinite(value)) throw new Error(`${place} is ${value}, which JSON has no number for`);
  return value === 0 ? 0 : value;
}

const $stored = new Set();

function $once(value, place) {
  if ($stored.has(value)) throw new Error(`One mutable object is stored twice, once in ${place}. Store a copy.`);
  $stored.add(value);
  return value;
}

// Plain assignment would lose a member named __proto__.
function $define(object, name, value) {
  if (name === "__proto__") Object.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
  else object[name] = value;
}

// The engine ignores what a deletion's handler returns.
function $overwrite(state, next) {
  if (state === next) return;
  Object.keys(state).forEach((name) => delete state[name]);
  Object.keys(next).forEach((name) => $define(state, name, next[name]));
}

function $withoutBookkeeping(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map($withoutBookkeeping);
  const copy = {};
  for (const name of Object.keys(value)) {
    if (name !== "$twofold") $define(copy, name, $withoutBookkeeping(value[name]));
  }
  return copy;
}

function $partition(key) {
  if (key === null) return null;
  if ($unsafeAt !== null && typeof key === "string") $checked(key); // when unsafeValues
  return `${key}`;
}

function $requireName(name) {
  if (name === null || !/\S/.test(name)) $throw("java.lang.IllegalArgumentException", "A stream or a type is blank", true);
}

// Returns the entries that are not null, or null if there are none.
function $metadata(metadata, isOfLink) {
  metadata = $withoutBookkeeping(metadata); // when bookkeeping
  const text = JSON.stringify(metadata);
  if ($usualMetadata.test(text)) return metadata;
  if (text[0] !== "{") $throw("java.lang.IllegalArgumentException", "Metadata is not an object", true);
  const kept = $presentMembers(metadata);
  if (kept !== null && text.includes("\\")) (isOfLink ? Object.entries(kept).flat() : Object.keys(kept)).forEach($requireUnescaped);
  return kept;
}

function $presentMembers(object) {
  const present = Object.entries(object).filter((entry) => entry[1] !== null && entry[0] !== "$twofold");
  return present.length === 0 ? null : Object.fromEntries(present);
}

const $unescaped = /^[^"\\\x00-\x1f]*(?![^])/;

// An object that has members, and no null or escape in it.
const $usualMetadata = /^\{"[^\\:]*(?::(?!null)[^\\:]*)*$/;

// The server puts this text between quotes as it is.
function $requireUnescaped(text) {
  if (typeof text === "string" && !$unescaped.test(text)) $limit(`a quote, a backslash or a control character in metadata: ${text}`);
}

// A name that starts after the space is not blank, and null is not after anything.
function $emit(stream, type, body, metadata) {
  if (typeof body !== "object" || body === null) $throw("java.lang.IllegalArgumentException", "An event's body is not an object", true);
  if (!(stream >= "!" && type >= "!")) [stream, type].forEach($requireName);
  if ($unsafeAt !== null) $checked([stream, type, body, metadata]); // when unsafeValues
  body = $withoutBookkeeping(body); // when bookkeeping
  metadata = $withoutBookkeeping(metadata); // when bookkeeping
  if (metadata === null) emit(stream, type, body);
  else emit(stream, type, body, metadata);
}

function $link(stream, event, metadata) {
  if (!(stream >= "!")) $requireName(stream);
  if ($unsafeAt !== null) $checked([stream, metadata]); // when unsafeValues
  metadata = $withoutBookkeeping(metadata); // when bookkeeping
  if (metadata === null) linkTo(stream, event);
  else linkTo(stream, event, metadata);
}

function $raise(error) {
  throw error ?? $null();
}

let $depth = 0;

// Runs the body of a recursive method. gaffer stops at 64 levels without saying where, and an
// engine with no such limit may crash.
function $nested(place, body) {
  if ($depth >= 60) {
    $at = place;
    $limit("recursion more than 60 calls deep. Write a loop");
  }
  $depth = $depth + 1;
  let result;
  try {
    result = body();
  } catch (thrown) {
    $depth = $depth - 1;
    throw thrown;
  }
  $depth = $depth - 1;
  return result;
}
