// A BigDecimal is its plain text, or Java's E notation when its scale is negative. Small values are
// computed as numbers, whose error stays far below half a unit, and the others as BigInts.
const $powersOfTen = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

const $plainSyntax = /^(?:-(?=[0.]*[1-9]))?(?:0|[1-9][0-9]{0,999})(?:\.[0-9]{1,999})?(?![\s\S])/;

const $decimalSyntax = /^([-+]?)([0-9]*)(?:\.([0-9]*))?(?:[eE]([-+]?[0-9]+))?(?![\s\S])/;

function $parseDecimal(text) {
  if ($plainSyntax.test(text)) return text;
  const parts = $decimalSyntax.exec(text);
  if (parts === null && $nonAscii.test(text)) $limit(`The script reads only the digits 0 to 9 in a decimal: "${text}"`);
  const fraction = parts?.[3] ?? "";
  if (parts === null || (parts[2] === "" && fraction === "")) $badNumber(text);
  const magnitude = BigInt(`${parts[2]}${fraction}`);
  return $decimal(parts[1] === "-" ? 0n - magnitude : magnitude, fraction.length - Number(parts[4] ?? "0"));
}

function $requireSmallScale(scale) {
  if (scale > 10000 || scale < -10000) $limit(`A decimal's scale of ${scale} is beyond the script's 10,000 digits`);
}

// Takes the unscaled value as a whole number or a BigInt.
function $decimal(unscaled, scale) {
  const text = `${unscaled}`;
  if (scale === 0) return text;
  const signs = text[0] === "-" ? 1 : 0;
  if (scale > 0 && text.length - signs > scale) return `${text.slice(0, 0 - scale)}.${text.slice(0 - scale)}`;
  if (scale < 0 || scale > 20) $requireSmallScale(scale);
  if (scale > 0) return `${text.slice(0, signs)}0.${text.slice(signs).padStart(scale, "0")}`;
  return $scientificText(text, scale);
}

function $scientificText(unscaled, scale) {
  const lead = unscaled[0] === "-" ? 2 : 1;
  const fraction = unscaled.slice(lead);
  const exponent = fraction.length - scale;
  return `${unscaled.slice(0, lead)}${fraction === "" ? "" : "."}${fraction}E${exponent > 0 ? "+" : ""}${exponent}`;
}

function $scale(value) {
  const point = value.indexOf(".");
  const exponent = value.indexOf("E");
  if (exponent < 0) return point < 0 ? 0 : value.length - point - 1;
  return (point < 0 ? 0 : exponent - point - 1) - Number(value.slice(exponent + 2));
}

function $unscaled(value) {
  const exponent = value.indexOf("E");
  return BigInt((exponent < 0 ? value : value.slice(0, exponent)).replace(".", ""));
}

function $tenTo(exponent) {
  $requireSmallScale(exponent);
  return 10n ** BigInt(exponent);
}

function $digitCount(whole) {
  return `${whole}`.length - (whole < 0 ? 1 : 0);
}

function $precision(value) {
  return $digitCount($unscaled(value));
}

function $decimalText(value) {
  if (!value.includes("0.000000")) return value;
  const scale = $scale(value);
  return scale > 0 && $precision(value) - 1 - scale < -6 ? $scientificText(`${$unscaled(value)}`, scale) : value;
}

function $plainDecimal(value) {
  return value.includes("E") ? `${$unscaledAt(value, 0)}` : value;
}

// The scale must not be less than the value's own.
function $unscaledAt(value, scale) {
  return $unscaled(value) * $tenTo(scale - $scale(value));
}

// Adds b times the sign, which is 1 or -1. Two amounts in cents take the shortest way.
function $addDecimals(a, b, sign) {
  if (a[a.length - 3] === "." && b[b.length - 3] === "." && a.length < 15 && b.length < 15) {
    const cents = Math.round((+a + b * sign) * 100);
    const digits = `${cents}`;
    return cents > 99 || cents < -99 ? `${digits.slice(0, -2)}.${digits.slice(-2)}` : $decimal(cents, 2);
  }
  const pointA = a.indexOf(".");
  const pointB = b.indexOf(".");
  const fractionA = pointA < 0 ? 0 : a.length - pointA - 1;
  const fractionB = pointB < 0 ? 0 : b.length - pointB - 1;
  const fraction = fractionA > fractionB ? fractionA : fractionB;
  // E notation counts as no fraction or as one of at least four, and so cannot spoil one to three.
  if ((fraction > 0 && fraction < 4) || (fraction < 15 && !a.includes("E") && !b.includes("E"))) {
    const unit = $powersOfTen[fraction];
    const x = +a * unit;
    const y = +b * unit;
    if (x * x + y * y < 1e28) return $decimal(Math.round(x + y * sign), fraction);
  }
  const scale = Math.max($scale(a), $scale(b));
  return $decimal($unscaledAt(a, scale) + $unscaledAt(b, scale) * BigInt(sign), scale);
}

function $multiplyDecimals(a, b) {
  if (a.length + b.length > 14 || `${a}${b}`.includes("E")) return $decimal($unscaled(a) * $unscaled(b), $scale(a) + $scale(b));
  const scale = a.length - (a.indexOf(".") + 1 || a.length) + b.length - (b.indexOf(".") + 1 || b.length);
  return $decimal(Math.round(a * b * $powersOfTen[scale]), scale);
}

function $negateDecimal(value) {
  return value[0] === "-" ? value.slice(1) : $decimalSign(value) === 0 ? value : `-${value}`;
}

function $decimalSign(value) {
  return value[0] === "-" ? -1 : value[0] !== "0" || +value > 0 || $unscaled(value) > 0n ? 1 : 0;
}

// Reading as a number never reverses an order, and keeps short values apart.
function $compareDecimal(a, b) {
  const x = +a;
  const y = +b;
  if (x !== y) return x < y ? -1 : 1;
  return a.length < 16 && b.length < 16 && x < 1e300 && x > -1e300 ? 0 : $decimalSign($addDecimals(a, b, -1));
}

// Divides BigInts.
function $roundedQuotient(dividend, divisor, mode) {
  const quotient = dividend / divisor;
  const rest = dividend - quotient * divisor;
  if (rest === 0n) return quotient;
  const negative = (dividend < 0n) !== (divisor < 0n);
  const pastHalf = 4n * rest * rest - divisor * divisor;
  let away;
  switch (mode) {
    case "HALF_UP": away = pastHalf >= 0n; break;
    case "HALF_EVEN": away = pastHalf > 0n || (pastHalf === 0n && quotient % 2n !== 0n); break;
    case "HALF_DOWN": away = pastHalf > 0n; break;
    case "UP": away = true; break;
    case "DOWN": away = false; break;
    case "CEILING": away = !negative; break;
    case "FLOOR": away = negative; break;
    default: $arithmeticFailure("Rounding necessary");
  }
  return away ? quotient + (negative ? -1n : 1n) : quotient;
}

function $roundingMode(number) {
  return ["UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN", "UNNECESSARY"][number] ?? $illegalArgument("Invalid rounding mode");
}

function $setScale(value, scale, mode) {
  const dropped = (value[value.length - 3] === "." ? 2 : $scale(value)) - scale;
  if (dropped === 0) return value;
  if (mode === "HALF_UP" && dropped > 0 && scale >= 0 && value.length < 15) {
    // Half a unit goes on the magnitude, and the digits after it are cut.
    return $decimal(Math.trunc(value.replace(".", "") / $powersOfTen[dropped] + (value[0] === "-" ? -0.5 : 0.5)), scale);
  }
  const unscaled = $unscaled(value);
  return $decimal(dropped < 0 ? unscaled * $tenTo(0 - dropped) : $roundedQuotient(unscaled, $tenTo(dropped), mode), scale);
}

function $divideToScale(a, b, scale, mode) {
  const divisor = $unscaled(b);
  if (divisor === 0n) $arithmeticFailure("Division by zero");
  const shift = scale - $scale(a) + $scale(b);
  const quotient = shift >= 0
    ? $roundedQuotient($unscaled(a) * $tenTo(shift), divisor, mode)
    : $roundedQuotient($unscaled(a), divisor * $tenTo(0 - shift), mode);
  return $decimal(quotient, scale);
}

// Drops trailing zeros while the scale is above the preferred one.
function $stripZerosTo(value, preferred) {
  let unscaled = $unscaled(value);
  let scale = $scale(value);
  if (unscaled === 0n) return $decimal(0, Number.isFinite(preferred) ? preferred : 0);
  while (scale > preferred && unscaled % 10n === 0n) {
    unscaled = unscaled / 10n;
    scale = scale - 1;
  }
  return $decimal(unscaled, scale);
}

// A quotient that ends does so within four more digits for each digit of the divisor.
function $divideExactly(a, b) {
  const preferred = $scale(a) - $scale(b);
  const quotient = $divideToScale(a, b, preferred + 4 * $precision(b), "DOWN");
  if ($compareDecimal($multiplyDecimals(quotient, b), a) !== 0) {
    $throw("java.lang.ArithmeticException", "Non-terminating decimal expansion; no exact representable decimal result.");
  }
  return $stripZerosTo(quotient, preferred);
}

function $mathContext(precision, mode) {
  return precision < 0 ? $throw("java.lang.IllegalArgumentException", "Digits < 0") : { precision, mode };
}

function $roundDecimal(value, context) {
  const excess = $precision(value) - context.precision;
  if (context.precision === 0 || excess <= 0) return value;
  // Rounding up from nines gains a digit.
  return $roundDecimal($setScale(value, $scale(value) - excess, context.mode), context);
}

function $divideInContext(a, b, context) {
  if (context.precision === 0) return $divideExactly(a, b);
  const preferred = $scale(a) - $scale(b);
  const digitsA = `${$unscaled(a)}`.replace("-", "");
  const digitsB = `${$unscaled(b)}`.replace("-", "");
  const leads = digitsA.padEnd(digitsB.length, "0") >= digitsB.padEnd(digitsA.length, "0") ? 1 : 0;
  const scale = preferred + context.precision - (digitsA.length - digitsB.length + leads);
  const quotient = $roundDecimal($divideToScale(a, b, scale, context.mode), context);
  return $compareDecimal($multiplyDecimals(quotient, b), a) === 0 ? $stripZerosTo(quotient, preferred) : quotient;
}

function $divideToWhole(a, b) {
  const whole = $divideToScale(a, b, 0, "DOWN");
  const preferred = $scale(a) - $scale(b);
  return preferred >= 0 ? $setScale(whole, preferred, "DOWN") : $stripZerosTo(whole, preferred);
}

function $decimalRemainder(a, b) {
  return $addDecimals(a, $multiplyDecimals($divideToWhole(a, b), b), -1);
}

function $decimalPower(value, exponent) {
  if (exponent < 0 || exponent > 999999999) $throw("java.lang.ArithmeticException", "Invalid operation");
  return $decimal($wholePower($unscaled(value), exponent), $scale(value) * exponent + 0);
}

// The rounding steps are those of ANSI X3.274, which BigDecimal.pow specifies.
function $powerInContext(value, exponent, context) {
  if (context.precision === 0) return $decimalPower(value, exponent);
  const size = Math.abs(exponent);
  if (size > 999999999 || $digitCount(size) > context.precision) $throw("java.lang.ArithmeticException", "Invalid operation");
  const working = { precision: context.precision + $digitCount(size) + 1, mode: context.mode };
  let power = "1";
  for (const bit of $radixText(size, 2).split("")) {
    power = $roundDecimal($multiplyDecimals(power, power), working);
    if (bit === "1") power = $roundDecimal($multiplyDecimals(power, value), working);
  }
  return $roundDecimal(exponent < 0 ? $divideInContext("1", power, working) : power, context);
}

// One more digit than is kept, and a last 1 when the root is inexact, decide every rounding mode.
function $decimalRoot(value, context) {
  if (value[0] === "-") $arithmeticFailure("Attempted square root of negative BigDecimal");
  const scale = Math.ceil($scale(value) / 2) + context.precision + 1;
  const square = $unscaledAt(value, 2 * scale);
  const root = $wholeRoot(square);
  if (root * root !== square) {
    if (context.precision === 0 || context.mode === "UNNECESSARY") $arithmeticFailure("Computed square root not exact.");
    return $stripZerosTo($roundDecimal($decimal(root * 10n + 1n, scale + 1), context), Math.trunc($scale(value) / 2) + 0);
  }
  return $stripZerosTo($roundDecimal($decimal(root, scale), context), Math.trunc($scale(value) / 2) + 0);
}

function $movePointLeft(value, places) {
  if (places < 0 && value[value.length - 1 + places] === "." && value.length < 16 && !value.includes("E")) return `${+value.replace(".", "")}`;
  const scale = $scale(value) + places;
  if (scale <= 0 && scale > -8 && places < 0 && value.length < 8 && !value.includes("E")) return `${value.replace(".", "") * $powersOfTen[0 - scale] + 0}`;
  return scale >= 0 ? $decimal($unscaled(value), scale) : `${$unscaled(value) * $tenTo(0 - scale)}`;
}

// Returns a BigInt.
function $wholePart(value) {
  return BigInt($setScale(value, 0, "DOWN"));
}

function $decimalToLong(value) {
  return value.length < 16 && value < 1e15 && value > -1e15 ? Math.trunc(value) + 0 : $long(BigInt.asIntN(64, $wholePart(value)));
}

function $exactWhole(value, bits) {
  if (value.length < 16 && (bits === 64 ? Number.isSafeInteger(+value) : bits === 32 && +value === (value | 0))) return +value;
  const whole = BigInt($setScale(value, 0, "DOWN"));
  const fits = BigInt.asIntN(bits, whole) === whole && $compareDecimal(value, `${whole}`) === 0;
  return fits ? $long(whole) : $arithmeticFailure(`${value} is not a whole number of ${bits} bits`);
}

// As movePointRight and then longValueExact, which turn an amount into cents.
function $toMinorUnits(value, places) {
  const units = value.length < 12 && places >= 0 && places < 5 ? Math.floor(value * $powersOfTen[places] + 0.5) : NaN;
  // Decimals as short as these are equal if their doubles are.
  return units < 1e15 && units > -1e15 && units / $powersOfTen[places] === +value && !value.includes("E") ? units : $exactWhole($movePointLeft(value, 0 - places), 64);
}

// As valueOf, setScale and then longValue, which round a quotient.
function $roundedLong(unscaled, scale, newScale, mode) {
  if (mode !== "HALF_UP" || newScale !== 0 || !(scale > 0 && scale < 8 && unscaled < 1e14 && unscaled > -1e14)) {
    return $decimalToLong($setScale($decimal(unscaled, scale), newScale, mode));
  }
  return Math.trunc(unscaled / $powersOfTen[scale] + (unscaled < 0 ? -0.5 : 0.5)) + 0;
}

function $decimalOfDouble(value) {
  return Number.isFinite(value) ? $parseDecimal($doubleText(value)) : $badNumber(value);
}

// Doubling and halving are exact, and 1/2 is 5/10.
function $exactDecimal(value) {
  if (!Number.isFinite(value)) $throw("java.lang.NumberFormatException", "Infinite or NaN");
  let whole = value;
  let doublings = 0;
  for (; !Number.isInteger(whole); doublings = doublings + 1) whole = whole * 2;
  for (; !Number.isSafeInteger(whole); doublings = doublings - 1) whole = whole / 2;
  return doublings > 0 ? $decimal(BigInt(whole) * 5n ** BigInt(doublings), doublings) : `${BigInt(whole) << BigInt(0 - doublings)}`;
}
