// Applies a format's flags to a number's plain text.
function $formatNumber(text, flags, width) {
  if (text === "NaN") return text;
  const negative = text[0] === "-";
  const bracketed = negative && flags.includes("(");
  const prefix = bracketed ? "(" : negative ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  const suffix = bracketed ? ")" : "";
  let digits = negative ? text.slice(1) : text;
  if (digits !== "Infinity") {
    if (flags.includes(",")) {
      for (let i = `${digits}.`.indexOf(".") - 3; i > 0; i = i - 3) digits = `${digits.slice(0, i)},${digits.slice(i)}`;
    }
    if (flags.includes("0")) digits = digits.padStart(width - prefix.length - suffix.length, "0");
  }
  return `${prefix}${digits}${suffix}`;
}

// A negative number keeps its sign when it rounds to zero.
function $formatFixedDecimal(value, precision) {
  const rounded = $setScale(value, precision, "HALF_UP");
  return value[0] === "-" && rounded[0] !== "-" ? `-${rounded}` : rounded;
}

// Java rounds a double's shortest digits, not its exact value.
function $formatFixedDouble(value, precision) {
  if (!Number.isFinite(value)) return `${value}`;
  const digits = $setScale($decimalOfDouble(Math.abs(value)), precision, "HALF_UP");
  return value < 0 || Object.is(value, -0) ? `-${digits}` : digits;
}

function $formatScientificDouble(value, precision) {
  if (!Number.isFinite(value)) return `${value}`;
  const [mantissa, exponentText] = $shortestDouble(Math.abs(value)).split("e");
  const rounded = $setScale(mantissa, precision, "HALF_UP");
  const carried = rounded.startsWith("10");
  const exponent = Number(exponentText) + (carried ? 1 : 0);
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  return `${sign}${carried ? $setScale("1", precision, "HALF_UP") : rounded}e${exponent < 0 ? "-" : "+"}${`${Math.abs(exponent)}`.padStart(2, "0")}`;
}

function $formatCodePoint(codePoint) {
  return $codePointText(codePoint) ?? $fail("java.util.IllegalFormatCodePointException", `Code point = ${codePoint}`);
}

function $padZeros(value, width) {
  return value < 0 ? `-${`${value}`.slice(1).padStart(width - 1, "0")}` : `${value}`.padStart(width, "0");
}
