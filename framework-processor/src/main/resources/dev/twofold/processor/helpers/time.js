// A time of day is followed by a suffix: nothing, an offset, or an offset and a zone in brackets.
// Points on the time line are BigInt nanoseconds since 1970, with a local time counted as UTC.
const $clockSyntax = /([0-9]{2}):([0-9]{2})(?::([0-9]{2})(?:\.([0-9]+))?)?([\s\S]*)/;

function $clock(text) {
  const parts = $clockSyntax.exec(text);
  const second = +parts[1] * 3600 + +parts[2] * 60 + +(parts[3] ?? 0);
  return { second, nano: parts[4] === undefined ? 0 : +parts[4].padEnd(9, "0"), suffix: parts[5] };
}

function $hour(text) {
  const start = text[10] === "T" ? 11 : text.indexOf("T") + 1;
  return +text.slice(start, start + 2);
}

function $minute(text) {
  const start = text.indexOf("T") + 4;
  return +text.slice(start, start + 2);
}

function $nanoOfDay(text) {
  const clock = $clock(text);
  return clock.second * 1e9 + clock.nano;
}

function $suffixOf(text) {
  return $clockSyntax.exec(text)[5];
}

function $localOf(text) {
  return text.slice(0, text.length - $suffixOf(text).length);
}

function $timeOf(text) {
  return $localOf(text).slice(text.indexOf("T") + 1);
}

function $offsetOf(text) {
  return $suffixOf(text).split("[")[0];
}

function $zoneOf(text) {
  return text[text.length - 1] === "]" ? text.slice(text.indexOf("[") + 1, -1) : $suffixOf(text);
}

function $withTime(text, time) {
  return `${text.slice(0, text.indexOf("T") + 1)}${time}${$suffixOf(text)}`;
}

function $timeText(nanoOfDay, alwaysSeconds) {
  const nano = nanoOfDay % 1e9;
  const seconds = (nanoOfDay - nano) / 1e9;
  const hour = (seconds / 3600) | 0;
  const minute = ((seconds / 60) | 0) % 60;
  const second = seconds % 60;
  const text = `${hour < 10 ? "0" : ""}${hour}:${minute < 10 ? "0" : ""}${minute}`;
  if (second === 0 && nano === 0 && !alwaysSeconds) return text;
  const fraction = nano === 0 ? "" : `.${`${nano + 1e9}`.slice(1, nano % 1e6 === 0 ? 4 : nano % 1e3 === 0 ? 7 : 10)}`;
  return `${text}:${second < 10 ? "0" : ""}${second}${fraction}`;
}

function $time(hour, minute, second, nano) {
  const seconds = $inRange(hour, 0, 23, "HourOfDay") * 3600 + $inRange(minute, 0, 59, "MinuteOfHour") * 60 + $inRange(second, 0, 59, "SecondOfMinute");
  return $timeText(seconds * 1e9 + $inRange(nano, 0, 999999999, "NanoOfSecond"), false);
}

// Sets the hour, minute, second or nanosecond, by its index.
function $withClockPart(text, index, value) {
  const clock = $clock(text);
  const parts = [$hour(text), $minute(text), clock.second % 60, clock.nano];
  parts[index] = value;
  return $withTime(text, $time(parts[0], parts[1], parts[2], parts[3]));
}

function $offsetSeconds(suffix) {
  if (suffix === "" || suffix[0] === "Z") return 0;
  const seconds = +suffix.slice(1, 3) * 3600 + +suffix.slice(4, 6) * 60 + (suffix[6] === ":" ? +suffix.slice(7, 9) : 0);
  return suffix[0] === "-" ? 0 - seconds : seconds;
}

function $offsetText(seconds) {
  if (seconds === 0) return "Z";
  return `${seconds < 0 ? "-" : "+"}${$timeText(Math.abs($inRange(seconds, -64800, 64800, "OffsetSeconds")) * 1e9, false)}`;
}

function $offset(hours, minutes, seconds) {
  if (Math.min(hours, minutes, seconds) < 0 && Math.max(hours, minutes, seconds) > 0) $badDateTime("An offset's parts must have the same sign");
  return $offsetText(hours * 3600 + $inRange(minutes, -59, 59, "OffsetMinutes") * 60 + $inRange(seconds, -59, 59, "OffsetSeconds"));
}

function $parseZoneOffset(text) {
  if (text === "Z") return text;
  const parts = /^([-+])(?:([0-9])|([0-9]{2})(?:(:?)([0-9]{2})(?:\4([0-9]{2}))?)?)(?![\s\S])/.exec(text) ?? $badDateTime(`Invalid ID for ZoneOffset: ${text}`);
  const sign = parts[1] === "-" ? -1 : 1;
  return $offset(sign * (parts[2] ?? parts[3]), sign * (parts[5] ?? 0), sign * (parts[6] ?? 0));
}

function $parseZoneId(text) {
  if (text.length <= 1 || text[0] === "+" || text[0] === "-") return $parseZoneOffset(text);
  const parts = /^(UTC|GMT|UT|Etc\/UTC(?![\s\S])|Etc\/GMT(?![\s\S]))([-+][\s\S]*)?(?![\s\S])/.exec(text);
  if (parts === null) $limit(`The engine has no rules for the time zone "${text}", only for UTC and fixed offsets`);
  const offset = $parseZoneOffset(parts[2] ?? "Z");
  return offset === "Z" ? parts[1] : `${parts[1]}${offset}`;
}

function $zoneOffset(zone) {
  return zone === "Z" ? zone : /[-+][\s\S]*/.exec(zone)?.[0] ?? "Z";
}

function $zoneSuffix(zone) {
  const offset = $zoneOffset(zone);
  return offset === zone ? zone : `${offset}[${zone}]`;
}

// Java prints a zone that is an offset, but not the same object, and it shares only these.
function $requireQuarterHours(zone) {
  return $offsetSeconds($zoneOffset(zone)) % 900 === 0 ? zone : $limit(`The zone ${zone} is not a whole number of quarter hours from UTC`);
}

// For a time in UTC that has seconds and a year of four digits.
function $commonEpochSecond(text) {
  return $epochDay(text) * 86400 + text.slice(11, 13) * 3600 + text.slice(14, 16) * 60 + +text.slice(17, 19);
}

function $epochNanos(text) {
  if (text[16] === ":" && text[text.length - 1] === "Z" && text[0] >= "0") {
    return BigInt($commonEpochSecond(text)) * 1000000000n + (text.length === 20 ? 0n : BigInt(text.slice(20, -1).padEnd(9, "0")));
  }
  const clock = $clock(text);
  return BigInt($epochDay(text)) * 86400000000000n + BigInt((clock.second - $offsetSeconds(clock.suffix)) * 1e9 + clock.nano);
}

function $floorQuotient(dividend, divisor) {
  return (dividend < 0n ? dividend - divisor + 1n : dividend) / divisor;
}

function $epochSecond(text) {
  return $long($floorQuotient($epochNanos(text), 1000000000n));
}

function $epochMillis(instant) {
  if (instant[0] > "0") {
    return Date.UTC(instant.slice(0, 4), instant.slice(5, 7) - 1, instant.slice(8, 10), instant.slice(11, 13), instant.slice(14, 16), instant.slice(17, 19), instant.slice(20, 23));
  }
  return $longOfTime($floorQuotient($epochNanos(instant), 1000000n));
}

// As $toInstant and then $epochMillis, with no text between them.
function $epochMillisAt(text) {
  const isUtc = text.endsWith("Z");
  const end = text.length - (isUtc ? 1 : 6);
  if (text[0] <= "0" || !(isUtc || text[end] === "+" || text[end] === "-") || text[text.length - 1] === "]") return $epochMillis($toInstant(text));
  const offset = isUtc ? 0 : text.slice(end, end + 3) * 60 + +`${text[end]}${text.slice(end + 4)}`;
  const seconds = end > 16 ? text.slice(17, 19) : 0;
  return Date.UTC(text.slice(0, 4), text.slice(5, 7) - 1, text.slice(8, 10), text.slice(11, 13), text.slice(14, 16), seconds, end > 19 ? text.slice(20, 23) : 0) - offset * 60000;
}

function $instant(nanos) {
  const day = $floorQuotient(nanos, 86400000000000n);
  if (day < -365243219528n || day > 365241780837n) $beyondTime();
  return `${$civilDate(Number(day))}T${$timeText(Number(nanos - day * 86400000000000n), true)}Z`;
}

// With an offset of whole minutes and a common year, only the start of the text changes.
function $toInstant(text) {
  const end = text.length - 6;
  if (text[end + 5] === "Z") return text[end - 1] === "T" ? `${text.slice(0, -1)}:00Z` : text;
  if (text[0] <= "0" || (text[end] !== "+" && text[end] !== "-") || text[end + 3] !== ":") return $instant($epochNanos(text));
  const offset = text[end + 1] * 600 + text[end + 2] * 60 + +text.slice(end + 4);
  const minutes = text[11] * 600 + text[12] * 60 + +text.slice(14, 16) + (text[end] === "+" ? 0 - offset : offset) + 1440;
  const date = minutes >= 1440 && minutes < 2880 ? text.slice(0, 10) : $adjacentDate(text, minutes < 1440 ? -1 : 1);
  const hour = ((minutes / 60) | 0) % 24;
  const minute = minutes % 60;
  return `${date}T${hour < 10 ? "0" : ""}${hour}:${minute < 10 ? "0" : ""}${minute}${end === 16 ? ":00" : text.slice(16, end)}Z`;
}

function $dateTimeAt(nanos, suffix) {
  const local = nanos + BigInt($offsetSeconds(suffix)) * 1000000000n;
  const day = $floorQuotient(local, 86400000000000n);
  if (day < -365243219162n || day > 365241780471n) $beyondTime();
  return `${$civilDate(Number(day))}T${$timeText(Number(local - day * 86400000000000n), false)}${suffix}`;
}

// A year of four digits sorts from "0" up, and the others start with a sign.
function $instantAt(instant, suffix) {
  if (suffix[0] !== "Z" || instant[0] < "0") return $dateTimeAt($epochNanos(instant), suffix);
  return `${instant.slice(0, instant.endsWith(":00Z") ? -4 : -1)}${suffix}`;
}

function $dateAt(instant, suffix) {
  return suffix[0] === "Z" && instant[4] === "-" ? instant.slice(0, 10) : $dateOf($instantAt(instant, suffix));
}

function $weekdayAt(instant, suffix) {
  if (suffix[0] !== "Z" || instant[0] <= "0") return $weekday($instantAt(instant, suffix));
  return (((Date.UTC(instant.slice(0, 4), instant.slice(5, 7) - 1, instant.slice(8, 10)) / 864e5) % 7) + 10) % 7;
}

function $plusNanos(text, nanos) {
  if (text[2] !== ":") return $dateTimeAt($epochNanos(text) + nanos, $suffixOf(text));
  return $timeText(($nanoOfDay(text) + Number(nanos % 86400000000000n) + 864e11) % 864e11, false);
}

function $isInstantBefore(a, b) {
  if (a[0] < "0" || b[0] < "0") return $epochNanos(a) < $epochNanos(b);
  return a.length === b.length ? a < b : a.slice(0, -1) < b.slice(0, -1);
}

function $compareInstants(a, b) {
  if (a === b) return 0;
  const end = a.indexOf("T") + 9;
  if (a.slice(0, end) === b.slice(0, end)) return $clock(a).nano - $clock(b).nano;
  return $isInstantBefore(a, b) ? -1 : 1;
}

function $compareDateTimes(a, b) {
  return $compareDates(a, b) || Math.sign($nanoOfDay(a) - $nanoOfDay(b));
}

function $compareMoments(a, b) {
  return $compareInstants($instant($epochNanos(a)), $instant($epochNanos(b)));
}

function $compareOffsetDateTimes(a, b) {
  return $offsetOf(a) === $offsetOf(b) ? $compareDateTimes(a, b) : $compareMoments(a, b) || $compareDateTimes(a, b);
}

function $compareZonedDateTimes(a, b) {
  return $compareMoments(a, b) || $compareDateTimes(a, b) || $compareStrings($zoneOf(a), $zoneOf(b));
}
