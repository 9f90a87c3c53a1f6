// A Duration is its toString(), and is computed with as BigInt nanoseconds.
const $durationSyntax = /^([-+]?)[Pp](?:([-+]?[0-9]+)[Dd])?([Tt](?:([-+]?[0-9]+)[Hh])?(?:([-+]?[0-9]+)[Mm])?(?:([-+]?[0-9]+)(?:[.,]([0-9]{0,9}))?[Ss])?)?(?![\s\S])/;

function $durationNanos(text) {
  const parts = /^PT(?:(-?[0-9]+)H)?(?:(-?[0-9]+)M)?(?:(-?[0-9]+)(?:\.([0-9]+))?S)?/.exec(text);
  const seconds = BigInt(parts[1] ?? 0) * 3600n + BigInt(parts[2] ?? 0) * 60n + BigInt(parts[3] ?? 0);
  return seconds * 1000000000n + (parts[4] === undefined ? 0n : $fractionNanos(parts[3], parts[4]));
}

function $fractionNanos(seconds, fraction) {
  return BigInt(fraction.padEnd(9, "0")) * (seconds[0] === "-" ? -1n : 1n);
}

function $duration(nanos) {
  if (nanos === 0n) return "PT0S";
  const sign = nanos < 0n ? "-" : "";
  const length = nanos < 0n ? 0n - nanos : nanos;
  if (nanos < -9223372036854775808000000000n || nanos >= 9223372036854775808000000000n) $beyondTime();
  const hours = length / 3600000000000n;
  const minutes = (length / 60000000000n) % 60n;
  const rest = length % 60000000000n;
  const nano = rest % 1000000000n;
  const fraction = nano === 0n ? "" : $fractionText(Number(nano));
  return `PT${hours > 0n ? `${sign}${hours}H` : ""}${minutes > 0n ? `${sign}${minutes}M` : ""}${rest > 0n ? `${sign}${rest / 1000000000n}${fraction}S` : ""}`;
}

// The point and the digits of a second's fraction, without trailing zeros.
function $fractionText(nano) {
  let digits = nano + 1e9;
  while (digits % 10 === 0) digits = digits / 10;
  return nano === 0 ? "" : `.${`${digits}`.slice(1)}`;
}

function $parseDuration(text) {
  const parts = $durationSyntax.exec(text);
  if (parts === null || parts[3] === "T" || (parts[2] ?? parts[4] ?? parts[5] ?? parts[6]) === undefined) $unparsable(text);
  let seconds = 0n;
  for (const [index, unit] of [[6, 1n], [5, 60n], [4, 3600n], [2, 86400n]]) {
    const part = BigInt((parts[index] ?? "0").replace("+", "")) * unit;
    seconds = seconds + part;
    if (BigInt.asIntN(64, part) !== part || BigInt.asIntN(64, seconds) !== seconds) $beyondTime();
  }
  const nanos = seconds * 1000000000n + $fractionNanos(parts[6] ?? "0", parts[7] ?? "");
  return $duration(parts[1] === "-" ? 0n - nanos : nanos);
}

function $durationSeconds(text) {
  return $floorQuotient($durationNanos(text), 1000000000n);
}

function $durationNano(text) {
  return Number(($durationNanos(text) % 1000000000n + 1000000000n) % 1000000000n);
}

function $compareDurations(a, b) {
  const difference = $durationSeconds(a) - $durationSeconds(b);
  return difference === 0n ? $durationNano(a) - $durationNano(b) : difference < 0n ? -1 : 1;
}

// Java cuts toward zero what is left beside whole days, after it rounds the seconds down.
function $truncateDuration(text, unit) {
  const days = ($durationSeconds(text) / 86400n) * 86400000000000n;
  return $duration(days + (($durationNanos(text) - days) / unit) * unit);
}

function $divideDuration(text, divisor) {
  return divisor === 0n ? $arithmeticFailure("Cannot divide by zero") : $durationNanos(text) / divisor;
}

function $longOfTime(value) {
  return value >= -9223372036854775808n && value <= 9223372036854775807n ? $long(value) : $arithmeticFailure("long overflow");
}

// A Period is its toString(), and is computed with as [years, months, days].
function $periodParts(text) {
  const parts = /^P(?:(-?[0-9]+)Y)?(?:(-?[0-9]+)M)?(?:(-?[0-9]+)D)?/.exec(text);
  return [+(parts[1] ?? 0), +(parts[2] ?? 0), +(parts[3] ?? 0)];
}

function $period(parts) {
  const text = parts.map((part, i) => part === 0 ? "" : `${part === (part | 0) ? part : $arithmeticFailure("integer overflow")}${"YMD"[i]}`).join("");
  return `P${text || "0D"}`;
}

function $parsePeriod(text) {
  const parts = /^([-+]?)[Pp](?=[-+0-9])(?:([-+]?[0-9]+)[Yy])?(?:([-+]?[0-9]+)[Mm])?(?:([-+]?[0-9]+)[Ww])?(?:([-+]?[0-9]+)[Dd])?(?![\s\S])/.exec(text) ?? $unparsable(text);
  const [years, months, weeks, days] = parts.slice(2).map((part) => +(part ?? 0) * (parts[1] === "-" ? -1 : 1));
  if (Math.max(Math.abs(years), Math.abs(months), Math.abs(weeks) * 7, Math.abs(days)) > 2147483647) $beyondTime();
  return $period([years, months, weeks * 7 + days]);
}

function $plusPeriod(text, added, factor) {
  return $period($periodParts(text).map((part, i) => part + added[i] * factor));
}

function $periodMonths(text) {
  const parts = $periodParts(text);
  return parts[0] * 12 + parts[1];
}

function $periodOfMonths(months, days) {
  return $period([Math.trunc(months / 12), months % 12, days]);
}

function $periodBetween(start, end) {
  const months = $prolepticMonth(end) - $prolepticMonth(start);
  const days = $day(end) - $day(start);
  if (months > 0 && days < 0) return $periodOfMonths(months - 1, $epochDay(end) - $epochDay($plusMonths(start, months - 1)));
  if (months < 0 && days > 0) return $periodOfMonths(months + 1, days - $monthLength($year(end), $month(end)));
  return $periodOfMonths(months, days);
}
