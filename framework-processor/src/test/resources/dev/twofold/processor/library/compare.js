// Repeats the calls in `checks`, one check for each step, and tallies how they came out.
const tally = { calls: 0, limits: 0, values: {}, differences: [] };
let nextCheck = 0;

// These two take the place of the real ones, so that an outcome can be caught and read.
function $throw(className, message, inOwnWords) {
  throw { className, message, inOwnWords };
}

function $limit(message) {
  throw { limit: message };
}

function same(actual, expected) {
  if (Array.isArray(expected)) {
    return Array.isArray(actual) && actual.length === expected.length && expected.every((it, i) => same(actual[i], it));
  }
  if (typeof actual === "object" && actual !== null && expected !== null && !Array.isArray(actual)) {
    return typeof expected === "string" ? `${actual}` === expected : JSON.stringify(actual) === JSON.stringify(expected);
  }
  return Object.is(actual, expected);
}

function show(value) {
  if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
  if (typeof value === "object" && value !== null) return `{${show(Object.values(value))}}`;
  if (typeof value === "function") return "function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "string") return Object.is(value, -0) ? "-0" : show(`${value}`).slice(1, -1);
  return `'${value.split("").map((c) => c >= " " && c <= "~" ? c : `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`).join("")}'`;
}

function differenceOf(name, run, [values, expected, className, message]) {
  const wanted = className === undefined ? show(expected) : `${className}: ${show(message)}`;
  let actual;
  try {
    actual = run(...values);
  } catch (thrown) {
    if (thrown.limit !== undefined) {
      tally.limits = tally.limits + 1;
      return null;
    }
    const equal = className !== undefined && thrown.className === className && (thrown.inOwnWords || thrown.message === message);
    return equal ? null : `threw ${thrown.className}: ${show(thrown.message)}, not ${wanted}`;
  }
  tally.values[name] = true;
  return className === undefined && same(actual, expected) ? null : `gave ${show(actual)}, not ${wanted}`;
}

function step() {
  const [name, run, calls] = checks[nextCheck];
  nextCheck = nextCheck + 1;
  const differences = calls().map((call) => [call[0], differenceOf(name, run, call)]);
  tally.calls = tally.calls + differences.length;
  for (const [values, difference] of differences.filter((it) => it[1] !== null).slice(0, 3)) {
    tally.differences.push(`${name} of ${show(values).slice(0, 300)} ${difference.slice(0, 600)}`);
  }
}
