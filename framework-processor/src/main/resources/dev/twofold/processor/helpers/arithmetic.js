// A long is a number while that is exact, and a BigInt beyond.
function $long(value) {
  if (value >= -9007199254740991n && value <= 9007199254740991n) return Number(value);
  $unsafeAt = $at;
  return value;
}

function $wrapLong(value) {
  return $long(BigInt.asIntN(64, value));
}

function $addLong(a, b) {
  const sum = typeof a === "number" && typeof b === "number" ? a + b : NaN;
  return sum <= 9007199254740991 && sum >= -9007199254740991 ? sum : $wrapLong(BigInt(a) + BigInt(b));
}

function $subtractLong(a, b) {
  const rest = typeof a === "number" && typeof b === "number" ? a - b : NaN;
  return rest <= 9007199254740991 && rest >= -9007199254740991 ? rest : $wrapLong(BigInt(a) - BigInt(b));
}

function $multiplyLong(a, b) {
  const product = typeof a === "number" && typeof b === "number" ? a * b + 0 : NaN;
  return product <= 9007199254740991 && product >= -9007199254740991 ? product : $wrapLong(BigInt(a) * BigInt(b));
}

// The engine crashes on the least integer divided by -1.
function $divideLong(a, b) {
  if (b === 0) $divisionByZero();
  if (typeof a !== "number" || typeof b !== "number") return $wrapLong(BigInt(a) / BigInt(b));
  return b === -1 ? 0 - a : Math.trunc(a / b) + 0;
}

function $remainderLong(a, b) {
  if (b === 0) $divisionByZero();
  if (typeof a !== "number" || typeof b !== "number") return $long(BigInt(a) % BigInt(b));
  return b === -1 ? 0 : (a % b) + 0;
}

function $divideInt(a, b) {
  return b === 0 ? $divisionByZero() : b === -1 ? (0 - a) | 0 : (a / b) | 0;
}

function $remainderInt(a, b) {
  return b === 0 ? $divisionByZero() : b === -1 ? 0 : (a % b) | 0;
}

function $isNegative(value) {
  return value < 0 || Object.is(value, -0);
}

// The engine computes whole values as integers, whose zero has no sign.
function $signed(result, isNegative) {
  return result === 0 ? (isNegative ? -0 : 0) : result;
}

function $multiplyDouble(a, b) {
  return $signed(a * b, $isNegative(a) !== $isNegative(b));
}

function $divideDouble(a, b) {
  if (b > 0 && a > 0) return a / b;
  if (b === 0) return a === 0 || a !== a ? NaN : $isNegative(a) === $isNegative(b) ? Infinity : -Infinity;
  const quotient = b === -1 ? 0 - a : a / b;
  if (quotient === 0) return $signed(0, $isNegative(a) !== $isNegative(b)); // when signOfZero
  return quotient;
}

function $remainderDouble(a, b) {
  return b === 0 ? NaN : $signed(a % (b === -1 ? 1 : b), $isNegative(a));
}
