// Units, fields and amounts, applied to any java.time value. A unit or a field is its name.
const $unitNanos = { NANOS: 1n, MICROS: 1000n, MILLIS: 1000000n, SECONDS: 1000000000n, MINUTES: 60000000000n, HOURS: 3600000000000n, HALF_DAYS: 43200000000000n, DAYS: 86400000000000n };

const $unitMonths = { MONTHS: 1, QUARTER_YEARS: 3, YEARS: 12, DECADES: 120, CENTURIES: 1200, MILLENNIA: 12000 };

function $unsupportedUnit(unit) {
  return unit === "ERAS" ? $limit("The script does not count eras") : $unsupportedInTime(unit);
}

function $nanosIn(unit) {
  return $unitNanos[unit] ?? $unsupportedInTime(unit);
}

function $monthsIn(unit) {
  return $unitMonths[unit] ?? $unsupportedUnit(unit);
}

function $yearsIn(unit) {
  return $monthsIn(unit) >= 12 ? $monthsIn(unit) / 12 : $unsupportedUnit(unit);
}

function $unitDuration(unit) {
  if (unit === "FOREVER") return "PT2562047788015215H30M7.999999999S";
  const months = unit === "ERAS" ? 12e9 : $unitMonths[unit];
  return $duration($unitNanos[unit] ?? (unit === "WEEKS" ? 604800000000000n : BigInt(months) * 2629746000000000n));
}

// What a value has: y, m and d of a date, a t(ime), its n(anosecond), an o(ffset) and an i(nstant).
function $partsOf(text) {
  if (text[2] === ":") return "tn";
  if (text.includes("T")) return $suffixOf(text) === "" ? "ymdtn" : "ymdtnoi";
  const dash = text.indexOf("-", 1);
  return dash < 0 ? "y" : text.length > dash + 3 ? "ymd" : "ym";
}

// Each of these takes the amount as a BigInt.
function $plusUnits(text, amount, unit) {
  const timeBased = unit !== "DAYS" && $unitNanos[unit] !== undefined;
  if (timeBased ? !text.includes(":") : text[2] === ":") $unsupportedInTime(unit);
  if (unit === "HALF_DAYS" && (amount > 255n || amount < -255n)) $limit("The JDK miscounts more than 255 half days. Add hours instead");
  if (timeBased) return $plusNanos(text, amount * $unitNanos[unit]);
  if (unit === "DAYS" || unit === "WEEKS") return $plusDays(text, +`${amount}` * (unit === "DAYS" ? 1 : 7));
  return $plusMonths(text, +`${amount}` * $monthsIn(unit));
}

function $instantPlusUnits(instant, amount, unit) {
  return $instant($epochNanos(instant) + amount * $nanosIn(unit));
}

function $yearMonthPlusUnits(yearMonth, amount, unit) {
  return $yearMonthOf($plusMonths(`${yearMonth}-01`, +`${amount}` * $monthsIn(unit)));
}

function $yearPlusUnits(year, amount, unit) {
  const sum = +year + +`${amount}` * $yearsIn(unit);
  return Math.abs(sum) <= 999999999 ? `${sum}` : $beyondTime();
}

// Adds a Duration or a Period, times a sign of 1n or -1n, with one of the functions above.
function $plusAmount(text, amount, sign, plusUnits) {
  if (amount[1] === "T") return amount === "PT0S" ? text : plusUnits(text, $durationNanos(amount) * sign, "NANOS");
  const [years, months, days] = $periodParts(amount);
  let sum = text;
  if (months === 0 && years !== 0) sum = plusUnits(sum, BigInt(years) * sign, "YEARS");
  else if (years * 12 + months !== 0) sum = plusUnits(sum, BigInt(years * 12 + months) * sign, "MONTHS");
  return days === 0 ? sum : plusUnits(sum, BigInt(days) * sign, "DAYS");
}

function $nanosUntil(nanos, unit) {
  return $longOfTime(nanos / $nanosIn(unit));
}

function $instantsUntil(start, end, unit) {
  return $nanosUntil($epochNanos(end) - $epochNanos(start), unit);
}

function $timesUntil(start, end, unit) {
  return unit === "DAYS" ? $unsupportedInTime(unit) : $nanosUntil(BigInt($nanoOfDay(end) - $nanoOfDay(start)), unit);
}

function $datesUntilIn(start, end, unit) {
  if (unit === "DAYS" || unit === "WEEKS") return Math.trunc(($epochDay(end) - $epochDay(start)) / (unit === "DAYS" ? 1 : 7)) + 0;
  return Math.trunc($monthsUntil(start, end) / $monthsIn(unit)) + 0;
}

function $dateTimesUntil(start, end, unit) {
  const nanos = $epochNanos(end) - $epochNanos(start);
  if ($unitNanos[unit] !== undefined) return $nanosUntil(nanos, unit);
  const local = $dateTimeAt($epochNanos(end), $suffixOf(start));
  const direction = Math.sign($compareDates(local, start));
  const lastDayIsPartial = ($nanoOfDay(local) - $nanoOfDay(start)) * direction < 0;
  return $datesUntilIn(start, lastDayIsPartial ? $plusDays(local, 0 - direction) : local, unit);
}

function $truncateTime(text, unit) {
  const nanoOfDay = $nanoOfDay(text);
  return $withTime(text, $timeText(nanoOfDay - (nanoOfDay % Number($nanosIn(unit))), false));
}

function $truncateInstant(instant, unit) {
  const nanoOfDay = $nanoOfDay(instant);
  return $withTime(instant, $timeText(nanoOfDay - (nanoOfDay % Number($nanosIn(unit))), true));
}

// Each field's part, and how to read it.
const $fields = {
  ERA: ["y", (text) => $year(text) >= 1 ? 1 : 0],
  YEAR: ["y", $year],
  YEAR_OF_ERA: ["y", $yearOfEra],
  PROLEPTIC_MONTH: ["m", $prolepticMonth],
  QUARTER_OF_YEAR: ["m", (text) => Math.ceil($month(text) / 3)],
  MONTH_OF_YEAR: ["m", $month],
  EPOCH_DAY: ["d", $epochDay],
  DAY_OF_YEAR: ["d", $dayOfYear],
  DAY_OF_QUARTER: ["d", (text) => $epochDay(text) - $epochDay($dateText($year(text), $month(text) - (($month(text) - 1) % 3), 1)) + 1],
  DAY_OF_MONTH: ["d", $day],
  DAY_OF_WEEK: ["d", (text) => $weekday(text) + 1],
  WEEK_BASED_YEAR: ["d", (text) => $year($thursdayOf(text))],
  WEEK_OF_WEEK_BASED_YEAR: ["d", $isoWeek],
  ALIGNED_WEEK_OF_YEAR: ["d", (text) => Math.ceil($dayOfYear(text) / 7)],
  ALIGNED_WEEK_OF_MONTH: ["d", (text) => Math.ceil($day(text) / 7)],
  ALIGNED_DAY_OF_WEEK_IN_YEAR: ["d", (text) => (($dayOfYear(text) - 1) % 7) + 1],
  ALIGNED_DAY_OF_WEEK_IN_MONTH: ["d", (text) => (($day(text) - 1) % 7) + 1],
  AMPM_OF_DAY: ["t", (text) => $hour(text) < 12 ? 0 : 1],
  HOUR_OF_DAY: ["t", $hour],
  HOUR_OF_AMPM: ["t", (text) => $hour(text) % 12],
  CLOCK_HOUR_OF_DAY: ["t", (text) => $hour(text) || 24],
  CLOCK_HOUR_OF_AMPM: ["t", (text) => $hour(text) % 12 || 12],
  MINUTE_OF_DAY: ["t", (text) => $hour(text) * 60 + $minute(text)],
  MINUTE_OF_HOUR: ["t", $minute],
  SECOND_OF_DAY: ["t", (text) => $clock(text).second],
  SECOND_OF_MINUTE: ["t", (text) => $clock(text).second % 60],
  MILLI_OF_DAY: ["t", (text) => Math.floor($nanoOfDay(text) / 1e6)],
  MICRO_OF_DAY: ["t", (text) => Math.floor($nanoOfDay(text) / 1e3)],
  NANO_OF_DAY: ["t", $nanoOfDay],
  MILLI_OF_SECOND: ["n", (text) => Math.floor($clock(text).nano / 1e6)],
  MICRO_OF_SECOND: ["n", (text) => Math.floor($clock(text).nano / 1e3)],
  NANO_OF_SECOND: ["n", (text) => $clock(text).nano],
  INSTANT_SECONDS: ["i", $epochSecond],
  OFFSET_SECONDS: ["o", (text) => $offsetSeconds($suffixOf(text))],
};

function $yearOfEra(text) {
  const year = $year(text);
  return year >= 1 ? year : 1 - year;
}

function $longField(text, parts, field) {
  return parts.includes($fields[field][0]) ? $fields[field][1](text) : $unsupportedInTime(field);
}

function $intField(text, parts, field) {
  const needsLong = ["PROLEPTIC_MONTH", "EPOCH_DAY", "MICRO_OF_DAY", "NANO_OF_DAY", "INSTANT_SECONDS"].includes(field);
  if (parts === "ym" && field === "PROLEPTIC_MONTH") $badDateTime("ProlepticMonth needs getLong");
  return needsLong ? $unsupportedInTime(`get(${field}); use getLong`) : $longField(text, parts, field);
}

function $withField(text, field, value) {
  const moved = (max, unit) => $plusUnits(text, BigInt($inRange(value, 1, max, field) - $fields[field][1](text)), unit);
  if (!$partsOf(text).includes($fields[field][0])) $limit(`The script cannot set ${field} in ${text}`);
  switch (field) {
    case "YEAR": return $withYear(text, value);
    case "QUARTER_OF_YEAR": return moved(4, "QUARTER_YEARS");
    case "MONTH_OF_YEAR": return $withMonth(text, value);
    case "WEEK_OF_WEEK_BASED_YEAR": return moved(53, "WEEKS");
    case "DAY_OF_YEAR": return moved($yearLength($year(text)), "DAYS");
    case "DAY_OF_QUARTER": return moved(92, "DAYS");
    case "DAY_OF_MONTH": return $withDay(text, value);
    case "DAY_OF_WEEK": return moved(7, "DAYS");
    case "HOUR_OF_DAY": return $withClockPart(text, 0, value);
    case "MINUTE_OF_HOUR": return $withClockPart(text, 1, value);
    case "SECOND_OF_MINUTE": return $withClockPart(text, 2, value);
    case "MILLI_OF_SECOND": return $withClockPart(text, 3, $inRange(value, 0, 999, field) * 1e6);
    case "NANO_OF_SECOND": return $withClockPart(text, 3, value);
    default: return $limit(`The script cannot set ${field}`);
  }
}

// The adjusters of TemporalAdjusters are functions. Values that adjust have rows of their own.
function $adjust(text, adjuster) {
  return typeof adjuster === "function" ? adjuster(text) : $limit(`The script cannot adjust to ${adjuster} without knowing its class`);
}

// TimeUnit saturates.
function $convertNanos(nanos, unit) {
  const amount = nanos / $unitNanos[$chronoUnit(unit)];
  return $long(amount > 9223372036854775807n ? 9223372036854775807n : amount < -9223372036854775808n ? -9223372036854775808n : amount);
}

function $chronoUnit(timeUnit) {
  return timeUnit === "SECONDS" ? timeUnit : timeUnit.replace("SECONDS", "S");
}

function $convertUnits(amount, from, to) {
  return $convertNanos(BigInt(amount) * $unitNanos[$chronoUnit(from)], to);
}
