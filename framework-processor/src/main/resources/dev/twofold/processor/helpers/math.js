function $exactInt(value) {
  return value >= -2147483648 && value <= 2147483647 ? value + 0 : $throw("java.lang.ArithmeticException", "integer overflow");
}

// Takes a BigInt.
function $exactLong(value) {
  return value >= -9223372036854775808n && value <= 9223372036854775807n
    ? $long(value)
    : $throw("java.lang.ArithmeticException", "long overflow");
}

function $addExact(a, b) {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a + b)) return a + b;
  return $exactLong(BigInt(a) + BigInt(b));
}

function $subtractExact(a, b) {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a - b)) return a - b;
  return $exactLong(BigInt(a) - BigInt(b));
}

function $multiplyExact(a, b) {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a * b)) return a * b + 0;
  return $exactLong(BigInt(a) * BigInt(b));
}

function $absLong(value) {
  if (value >= 0 || value === -9223372036854775808n) return value;
  return typeof value === "number" ? 0 - value : 0n - value;
}

function $floorMod(a, b) {
  if (b === 0) $divisionByZero();
  if (b === -1) return 0;
  if (typeof a === "number" && typeof b === "number") {
    const rest = a % b;
    return rest !== 0 && (rest < 0) !== (b < 0) ? rest + b : rest + 0;
  }
  const divisor = BigInt(b);
  return $long((BigInt(a) % divisor + divisor) % divisor);
}

function $floorDiv(a, b) {
  if (b === 0) $divisionByZero();
  if (typeof a === "number" && typeof b === "number") return b === -1 ? 0 - a : Math.floor(a / b) + 0;
  return $long(BigInt.asIntN(64, (BigInt(a) - BigInt($floorMod(a, b))) / BigInt(b)));
}

function $ceilDiv(a, b) {
  return $floorMod(a, b) === 0 ? $floorDiv(a, b) : $addExact($floorDiv(a, b), 1);
}

function $ceilMod(a, b) {
  const rest = $floorMod(a, b);
  return rest === 0 ? 0 : $subtractLong(rest, b);
}

// Only one quotient overflows.
function $exactDividend(a, b) {
  return a === -9223372036854775808n && b === -1 ? $exactLong(0n - a) : a;
}

// Returns a BigInt. A power beyond the bound is given as twice the bound.
function $boundedPower(base, exponent, bound) {
  if (exponent < 0) $throw("java.lang.ArithmeticException", "negative exponent");
  // Past 64, only the exponent's parity can matter.
  const power = BigInt(base) ** BigInt(exponent > 64 ? 64 + (exponent & 1) : exponent);
  return power > bound || power < 0n - bound ? bound * 2n : power;
}

function $clamp(value, min, max) {
  if (min > max) $illegalArgument(`${min} > ${max}`);
  return value < min ? min : value > max ? max : value;
}

function $clampDouble(value, min, max) {
  if (min !== min || max !== max || $compareDouble(min, max) > 0) $illegalArgument(`${min} > ${max}`);
  return Math.min(max, Math.max(value, min));
}

// The engine's Math.round moves some large whole numbers.
function $round(value) {
  const floor = Math.floor(value);
  return value - floor >= 0.5 ? floor + 1 : floor;
}

function $roundToLong(value) {
  const floor = Math.floor(value);
  return floor > -1e15 && floor < 1e15 ? floor + (value - floor >= 0.5 ? 1 : 0) : $doubleToLong($round(value));
}

// Adding 2^52 leaves no room for a fraction, so the sum is rounded half to even.
function $rint(value) {
  const magnitude = Math.abs(value);
  return magnitude < 4503599627370496 ? $copySign(magnitude + 4503599627370496 - 4503599627370496, value) : value;
}

// Java fixes a power's last bit only where the power is exact, and JVMs differ elsewhere.
function $pow(base, exponent) {
  if (exponent === 0) return 1;
  if (exponent === 1) return base;
  if (exponent === 2) return base * base;
  const size = Math.abs(exponent);
  if (Number.isFinite(base) && Number.isInteger(exponent) && size < 1024) {
    if (base === 0 && exponent > 0) return exponent % 2 === 0 ? 0 : base;
    let power = 1;
    for (let i = 0; i < size; i = i + 1) power = power * base;
    const result = exponent > 0 ? power : power === 0 ? 0 : 1 / power;
    // No step was rounded if the digits that matter fit in a double.
    const digits = $oddPart(base);
    const fits = digits === 1n || (exponent > 0 && digits ** BigInt(size) <= 9007199254740991n);
    if (fits && Math.abs(result) > 1e-300 && Math.abs(result) < 1e300) return result;
  }
  return $limit(`${base} to the power of ${exponent} is inexact, so its last digit differs between machines. Use BigDecimal.pow`);
}

// The BigInt that is left of a finite number's magnitude without its factors of 2.
function $oddPart(value) {
  let rest = Math.abs(value);
  while (!Number.isInteger(rest)) rest = rest * 2;
  while (rest > 0 && rest % 2 === 0) rest = rest / 2;
  return BigInt(rest);
}
