// A BigInteger is its decimal text.
function $parseBigInteger(text) {
  return /^(?:0|-?[1-9][0-9]*)(?![\s\S])/.test(text) ? text : `${$parseWhole(text, 10)}`;
}

function $bigDivisor(text) {
  return text === "0" ? $throw("java.lang.ArithmeticException", "BigInteger divide by zero") : BigInt(text);
}

function $bigModulo(value, modulus) {
  if (modulus <= 0n) $throw("java.lang.ArithmeticException", "BigInteger: modulus not positive");
  return (value % modulus + modulus) % modulus;
}

function $wholePower(base, exponent) {
  if (exponent < 0) $throw("java.lang.ArithmeticException", "Negative exponent");
  if ($digitCount(base) * exponent > 100000) $limit(`A power with the exponent ${exponent} is too large for the script`);
  return base ** BigInt(exponent);
}

function $wholeRoot(square) {
  if (square < 0n) $throw("java.lang.ArithmeticException", "Negative BigInteger");
  let root = $tenTo(Math.ceil($digitCount(square) / 2));
  while (root * root > square) root = (root + square / root) / 2n;
  return root;
}

function $gcd(a, b) {
  let x = a < 0n ? 0n - a : a;
  let y = b < 0n ? 0n - b : b;
  while (y !== 0n) [x, y] = [y, x % y];
  return x;
}

function $bigShiftLeft(value, distance) {
  if (Math.abs(distance) > 100000) $limit(`A shift by ${distance} bits is too large for the script`);
  return distance < 0 ? value >> BigInt(0 - distance) : value << BigInt(distance);
}

function $bigBit(position) {
  return position < 0 ? $throw("java.lang.ArithmeticException", "Negative bit address") : $bigShiftLeft(1n, position);
}

// The binary digits that differ from the sign, without leading zeros.
function $significantBits(value) {
  const bits = value < 0n ? -1n - value : value;
  return bits === 0n ? "" : $radixText(bits, 2);
}

function $hashBigInteger(value) {
  const magnitude = value < 0n ? 0n - value : value;
  const hash = magnitude === 0n ? 0 : ($hashBigInteger(magnitude >> 32n) * 31 + $longToInt(magnitude)) | 0;
  return value < 0n ? (0 - hash) | 0 : hash;
}
