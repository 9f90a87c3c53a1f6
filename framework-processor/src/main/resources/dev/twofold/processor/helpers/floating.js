// Lays out the digits of toExponential() as Java does.
function $floatingText(value, shortest) {
  if (value === 0) return Object.is(value, 0) ? "0.0" : "-0.0";
  if (!Number.isFinite(value)) return `${value}`;
  const [mantissa, exponentText] = shortest(Math.abs(value)).split("e");
  const exponent = Number(exponentText);
  const digits = mantissa.replace(".", "");
  const sign = value < 0 ? "-" : "";
  if (exponent < -3 || exponent >= 7) return `${sign}${digits[0]}.${digits.slice(1) || "0"}E${exponent}`;
  if (exponent < 0) return `${sign}0.${"0".repeat(-1 - exponent)}${digits}`;
  return `${sign}${digits.slice(0, exponent + 1).padEnd(exponent + 1, "0")}.${digits.slice(exponent + 1) || "0"}`;
}

// Java prints at least two digits, and the closest two, which matters for the smallest values.
function $shortestDouble(value) {
  return value < 1e-322 ? value.toExponential(1) : value.toExponential();
}

function $doubleText(value) {
  if (Number.isInteger(value) && value !== 0 && value > -1e7 && value < 1e7) return `${value}.0`;
  return $floatingText(value, $shortestDouble);
}

// Of the two decimals that surround the value at each length, takes the nearer that reads back as it.
function $shortestFloat(value) {
  const [mantissa, exponent] = value.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  for (let length = 2; length < digits.length; length = length + 1) {
    const below = Number(digits.slice(0, length));
    const rest = digits.slice(length);
    const nearestFirst = rest > "5" || (rest === "5" && below % 2 === 1) ? [below + 1, below] : [below, below + 1];
    for (const candidate of nearestFirst) {
      const decimal = Number(`${candidate}e${Number(exponent) + 1 - length}`);
      if (Math.fround(decimal) === value) return decimal.toExponential();
    }
  }
  return value.toExponential();
}

function $floatText(value) {
  return $floatingText(value, $shortestFloat);
}

function $compareDouble(a, b) {
  if (a < b) return -1;
  if (a > b) return 1;
  if (Object.is(a, b)) return 0;
  return a !== a ? 1 : b !== b ? -1 : Object.is(a, 0) ? 1 : -1;
}

const $floatingSyntax = /^[-+]?(?:NaN|Infinity|(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?[fFdD]?)(?![\s\S])/;

// The text without the spaces and the suffix that Java allows.
function $floatingDigits(text) {
  const trimmed = $trim(text);
  if (!$floatingSyntax.test(trimmed)) {
    if (/^[-+]?0[xX].*[pP]/.test(trimmed)) $limit(`The script cannot read the hexadecimal number "${text}"`);
    $badNumber(text);
  }
  return "fFdD".includes(trimmed[trimmed.length - 1]) ? trimmed.slice(0, -1) : trimmed;
}

function $parseDouble(text) {
  const digits = $floatingDigits(text);
  const magnitude = Number(digits[0] === "-" || digits[0] === "+" ? digits.slice(1) : digits);
  return digits[0] === "-" ? $negateDouble(magnitude) : magnitude;
}

// Rounding to a double first is harmless unless that lands halfway between two floats.
function $nearestFloat(approximation, exactDecimal) {
  const lower = Math.fround(approximation * 0.9999999999999998);
  const higher = Math.fround(approximation * 1.0000000000000002);
  if (lower === higher || approximation !== approximation) return Math.fround(approximation);
  const halfway = Number.isFinite(higher) ? (lower + higher) / 2 : Math.sign(higher) * 3.4028235677973366e38;
  const excess = $compareDecimal($parseDecimal(exactDecimal), $exactDecimal(halfway)) * Math.sign(halfway);
  return excess === 0 ? Math.fround(halfway) : excess > 0 ? higher : lower;
}

function $parseFloat(text) {
  return $nearestFloat($parseDouble(text), $floatingDigits(text));
}

// A long goes through its digits because older engines fail to convert a wide BigInt.
function $longToDouble(value) {
  return typeof value === "number" ? value : Number(`${value}`);
}

// The lowest bit that is kept records whether any was dropped, so that one rounding decides.
function $longToFloat(value) {
  if (typeof value === "number") return Math.fround(value);
  return Math.fround(Number((value >> 11n) | ((value & 2047n) === 0n ? 0n : 1n)) * 2048);
}

function $doubleToInt(value) {
  return value >= 2147483647 ? 2147483647 : value <= -2147483648 ? -2147483648 : value | 0;
}

function $doubleToLong(value) {
  if (value >= -9007199254740991 && value <= 9007199254740991) return Math.trunc(value) + 0;
  if (value !== value) return 0;
  return $long(value >= 9223372036854775807 ? 9223372036854775807n : value <= -9223372036854775808 ? -9223372036854775808n : BigInt(value));
}

// The engine multiplies whole numbers as integers, which have no negative zero.
function $negateDouble(value) {
  return value === 0 ? (Object.is(value, 0) ? -0 : 0) : 0 - value;
}

function $copySign(magnitude, sign) {
  if (sign !== sign && magnitude === magnitude) $limit("The script cannot see the sign of a NaN");
  return sign < 0 || Object.is(sign, -0) ? $negateDouble(Math.abs(magnitude)) : Math.abs(magnitude);
}

// Returns a BigInt.
function $doubleBits(value) {
  if (value !== value) return 0x7ff8000000000000n;
  const [low, high] = new Int32Array(new Float64Array([value]).buffer);
  return (BigInt(high) << 32n) + $unsigned(low, 32);
}

function $floatBits(value) {
  return value !== value ? 0x7fc00000 : new Int32Array(new Float32Array([value]).buffer)[0];
}
