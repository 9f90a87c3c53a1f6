// The zero of each decimal script below U+10000.
const $zeroDigits = "\u0660\u06f0\u07c0\u0966\u09e6\u0a66\u0ae6\u0b66\u0be6\u0c66\u0ce6\u0d66\u0de6\u0e50\u0ed0\u0f20\u1040\u1090\u17e0\u1810\u1946\u19d0\u1a80\u1a90\u1b50\u1bb0\u1c40\u1c50\ua620\ua8d0\ua900\ua9d0\ua9f0\uaa50\uabf0\uff10";

function $digit(code, radix) {
  if (code > 0xffff && code <= 0x10ffff) $limit(`The script does not know the digit value of code point ${code}`);
  const latin = code >= 0xff21 ? code - 0xfee0 : code;
  let value = -1;
  if (code >= 48 && code <= 57) value = code - 48;
  else if (latin >= 65 && latin <= 90) value = latin - 55;
  else if (latin >= 97 && latin <= 122) value = latin - 87;
  else if (code >= 0x660) value = $charCodes($zeroDigits).map((zero) => code - zero).find((digit) => digit >= 0 && digit <= 9) ?? -1;
  return radix >= 2 && radix <= 36 && value < radix ? value : -1;
}

function $numericValue(code) {
  if (code < 0x80) return $digit(code, 36);
  const digit = $digit(code, 36);
  return digit >= 0 ? digit : $limit(`The script does not know the numeric value of code point ${code}`);
}

const $shortDecimal = /^-?[0-9]{1,15}(?![\s\S])/;

// Returns a BigInt.
function $parseWhole(text, radix) {
  if (text === null) $badNumber(text);
  const start = text[0] === "-" || text[0] === "+" ? 1 : 0;
  if (text.length === start) $badNumber(text);
  const base = BigInt(radix);
  let value = 0n;
  for (let i = start; i < text.length; i = i + 1) {
    const digit = $digit(text.charCodeAt(i), radix);
    if (digit < 0) $badNumber(text);
    value = value * base + BigInt(digit);
  }
  return text[0] === "-" ? 0n - value : value;
}

// The bounds are those of the Java type: at least 0 - bound, and less than bound.
function $parseSigned(text, radix, bound) {
  if (radix === 10 && text === `${text | 0}` && bound >= 2147483648) return text | 0;
  const value = radix === 10 && $shortDecimal.test(text) ? Number(text) + 0 : $parseWhole(text, radix);
  if (value < 0 - bound || value >= bound) $badNumber(text);
  return typeof value === "number" ? value : $long(value);
}

function $parseUnsigned(text, radix, bits) {
  const value = $parseWhole(text, radix);
  if (text[0] === "-" || value >> BigInt(bits) !== 0n) $badNumber(text);
  return $long(BigInt.asIntN(bits, value));
}

function $decodeWhole(text, bound) {
  const [, sign, prefix, digits] = /^([-+]?)(0[xX]|#|0(?=[\s\S])|)([\s\S]*)/.exec(text);
  if (digits[0] === "-" || digits[0] === "+") $badNumber(text);
  return $parseSigned(`${sign}${digits}`, prefix === "" ? 10 : prefix === "0" ? 8 : 16, bound);
}

function $radixText(value, radix) {
  if (radix < 2 || radix > 36 || radix === 10) return `${value}`;
  const base = BigInt(radix);
  let rest = value < 0 ? 0n - BigInt(value) : BigInt(value);
  let digits = "";
  do {
    digits = `${"0123456789abcdefghijklmnopqrstuvwxyz"[Number(rest % base)]}${digits}`;
    rest = rest / base;
  } while (rest > 0n);
  return value < 0 ? `-${digits}` : digits;
}

// Returns a BigInt.
function $unsigned(value, bits) {
  return value < 0 ? BigInt(value) + (1n << BigInt(bits)) : BigInt(value);
}

function $unsignedText(value, bits, radix) {
  return $radixText($unsigned(value, bits), radix);
}

function $compareUnsigned(a, b) {
  if (a === b) return 0;
  return (a < 0) === (b < 0) ? (a < b ? -1 : 1) : a < 0 ? 1 : -1;
}

function $binaryDigits(value, bits) {
  return $unsignedText(value, bits, 2).padStart(bits, "0");
}

function $fromBinaryDigits(digits) {
  return $parseUnsigned(digits, 2, digits.length);
}

function $bitCount(value, bits) {
  return $binaryDigits(value, bits).replaceAll("0", "").length;
}

function $leadingZeros(value, bits) {
  return value === 0 ? bits : $binaryDigits(value, bits).indexOf("1");
}

function $trailingZeros(value, bits) {
  return value === 0 ? bits : bits - 1 - $lastIndexOf($binaryDigits(value, bits), "1", bits);
}

function $oneBit(position, bits) {
  return position < 0 || position >= bits ? 0 : $long(BigInt.asIntN(bits, 1n << BigInt(position)));
}

function $rotateLeft(value, distance, bits) {
  const digits = $binaryDigits(value, bits);
  const cut = distance & (bits - 1);
  return $fromBinaryDigits(`${digits.slice(cut)}${digits.slice(0, cut)}`);
}

function $longToInt(value) {
  return typeof value === "number" ? value | 0 : Number(BigInt.asIntN(32, value));
}

function $hashLong(value) {
  return $longToInt(BigInt(value) ^ (BigInt(value) >> 32n));
}

// A value whose static type is Number does not say whether it saturates or wraps.
function $numberToWhole(value, bound) {
  if (typeof value === "string") return $long(BigInt.asIntN(bound > 2147483648 ? 64 : 32, $wholePart(value)));
  if (value > 0 - bound && value < bound) return typeof value === "number" ? $doubleToLong(value) : value;
  return $limit(`The script cannot narrow the Number ${value} without knowing its class`);
}
