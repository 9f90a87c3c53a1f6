// A DateTimeFormatter is { needs, print, syntax, strict, zone }. It needs some of the parts that
// $partsOf lists. Its syntax is a regular expression with named groups, or null if it only prints.
function $unparsable(text) {
  return $fail("java.time.format.DateTimeParseException", `Text '${text}' could not be parsed`);
}

const $isoYear = "(?<year>[0-9]{4}|\\+[0-9]{5,10}|-(?!0+(?![0-9]))[0-9]{4,10})";

const $isoDate = `${$isoYear}-(?<month>[0-9]{2})-(?<day>[0-9]{2})`;

const $isoTime = "(?<hour>[0-9]{2}):(?<minute>[0-9]{2})(?::(?<second>[0-9]{2})(?:\\.(?<fraction>[0-9]{0,9}))?)?";

const $isoOffset = "(?<offset>[Zz]|[-+][0-9]{2}:[0-9]{2}(?::[0-9]{2})?)";

const $isoShortOffset = "(?<offset>[Zz]|[-+][0-9]{2}(?::[0-9]{2}(?::[0-9]{2})?)?)";

const $isoZone = "(?:\\[(?<zone>[^\\]]+)\\])?";

function $wholeText(source) {
  return new RegExp(`^${source}(?![\\s\\S])`);
}

const $localDateSyntax = $wholeText($isoDate);

const $localTimeSyntax = $wholeText($isoTime);

const $localDateTimeSyntax = $wholeText(`${$isoDate}[Tt]${$isoTime}`);

const $offsetDateTimeSyntax = $wholeText(`${$isoDate}[Tt]${$isoTime}${$isoShortOffset}`);

const $zonedDateTimeSyntax = $wholeText(`${$isoDate}[Tt]${$isoTime}${$isoShortOffset}${$isoZone}`);

const $instantSyntax = $wholeText(`${$isoDate}[Tt]${$isoTime}${$isoOffset}`);

const $anyDateSyntax = $wholeText(`${$isoDate}${$isoOffset}?`);

const $anyTimeSyntax = $wholeText(`${$isoTime}${$isoOffset}?`);

const $anyDateTimeSyntax = $wholeText(`${$isoDate}[Tt]${$isoTime}(?:${$isoOffset}${$isoZone})?`);

const $basicDateSyntax = $wholeText("(?<year>[0-9]{4})(?<month>[0-9]{2})(?<day>[0-9]{2})(?<offset>[Zz]|[-+](?:[0-9]{2}){1,3})?");

// The dates that need no further check.
const $commonDate = "(?:[0-9]{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)|[0-9]{2}(?:0[48]|[2468][048]|[13579][26])-02-29)";

const $commonDateSyntax = $wholeText($commonDate);

const $commonInstantSyntax = $wholeText(`${$commonDate}T(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\\.[0-9]{1,9})?Z`);

// Captures what stays in the value's own text: the start, perhaps seconds or a fraction, the offset.
const $commonDateTimeSyntax = $wholeText(
  `(${$commonDate}T(?:[01][0-9]|2[0-3]):[0-5][0-9])(?::00(?:\\.0{1,9})?|(:[0-5][0-9])(?:\\.0{1,9})?|(:[0-5][0-9]\\.(?:[0-9]{3}){0,2}(?!000)[0-9]{3}))?(Z|[-+](?!00:00)(?:0[0-9]|1[0-7]):[0-5][0-9]|)`);

function $parseDateTime(text, hasOffset, syntax) {
  const parts = $commonDateTimeSyntax.exec(text);
  if (parts === null || (parts[4] !== "") !== hasOffset) return $parseTime(text, syntax, true, null);
  return `${parts[1]}${parts[2] ?? parts[3] ?? ""}${parts[4]}`;
}

// Null where the fields are out of range. Unless strict, a day past the month's end is its last.
function $resolveDate(fields, strict) {
  const year = fields.shortYear === undefined ? +(fields.year ?? fields.yearOfEra) : 2000 + +fields.shortYear;
  const month = +(fields.month ?? 1);
  const day = +(fields.day ?? 1);
  if (Math.abs(year) > 999999999 || (year < 1 && fields.yearOfEra !== undefined) || month < 1 || month > 12) return null;
  const length = $monthLength(year, month);
  if (day < 1 || day > (strict ? length : 31)) return null;
  const date = $dateText(year, month, Math.min(day, length));
  return fields.day !== undefined ? date : fields.month !== undefined ? $yearMonthOf(date) : `${year}`;
}

// The nanosecond of the day, or null. Unless strict, 24:00 is the day's end.
function $resolveTime(fields, strict) {
  const minute = +(fields.minute ?? 0);
  const second = +(fields.second ?? 0);
  const hour = fields.clockHour === undefined ? +fields.hour : (fields.clockHour % 12) + (fields.halfDay === "PM" ? 12 : 0);
  const nanoOfDay = (hour * 3600 + minute * 60 + second) * 1e9 + +(fields.fraction ?? "").padEnd(9, "0");
  return minute > 59 || second > 59 || fields.clockHour > 12 || nanoOfDay > (strict ? 864e11 - 1 : 864e11) ? null : nanoOfDay;
}

function $resolveOffset(text) {
  if (text === "Z" || text === "z") return "Z";
  const digits = text.slice(1).replaceAll(":", "").padEnd(6, "0");
  const seconds = +digits.slice(0, 2) * 3600 + +digits.slice(2, 4) * 60 + +digits.slice(4);
  return digits[2] > "5" || digits[4] > "5" || seconds > 64800 ? null : $offsetText(text[0] === "-" ? 0 - seconds : seconds);
}

// Gives the java.time value that has all the parts that the text has.
function $parseTime(text, syntax, strict, monthNames) {
  const fields = { ...(syntax.exec(text) ?? $unparsable(text)).groups };
  if (fields.monthName !== undefined) fields.month = monthNames.indexOf(fields.monthName) + 1;
  const date = (fields.year ?? fields.yearOfEra ?? fields.shortYear) === undefined ? null : $resolveDate(fields, strict) ?? $unparsable(text);
  const offset = fields.offset === undefined ? "" : $resolveOffset(fields.offset) ?? $badOffset(text, fields);
  if ((fields.hour ?? fields.clockHour) === undefined) return date;
  const nanoOfDay = $resolveTime(fields, strict) ?? $unparsable(text);
  if (date === null) return $timeText(nanoOfDay % 864e11, false);
  const dateTime = nanoOfDay === 864e11 ? `${$plusDays(date, 1)}T00:00${offset}` : `${date}T${$timeText(nanoOfDay, false)}${offset}`;
  return fields.zone === undefined ? dateTime : $inParsedZone(dateTime, fields.zone);
}

// Java checks an offset's range only when it has an instant to work out.
function $badOffset(text, fields) {
  return fields.day !== undefined && fields.hour !== undefined ? $unparsable(text) : $limit(`The offset of "${text}" is out of range`);
}

function $inParsedZone(dateTime, zone) {
  if (!/^(?:UTC|GMT|Etc\/UTC|Etc\/GMT|(?:UTC|GMT)?[-+](?:0[0-9]|1[0-7]):[0-5][0-9])(?![\s\S])/.test(zone)) {
    $limit(`The engine has no rules for the time zone "${zone}", only for UTC and fixed offsets`);
  }
  const suffix = $zoneSuffix($requireQuarterHours($parseZoneId(zone)));
  if ($offsetSeconds(suffix) !== $offsetSeconds($suffixOf(dateTime))) $limit(`The offset of ${dateTime} is not that of its zone, ${zone}`);
  return `${$localOf(dateTime)}${suffix}`;
}

function $parseLocalDate(text) {
  return $commonDateSyntax.test(text) ? text : $resolveDate(($localDateSyntax.exec(text) ?? $unparsable(text)).groups, true) ?? $unparsable(text);
}

function $parseLocalTime(text) {
  return $timeText($resolveTime(($localTimeSyntax.exec(text) ?? $unparsable(text)).groups, true) ?? $unparsable(text), false);
}

function $parseLocalDateTime(text) {
  return $parseDateTime(text, false, $localDateTimeSyntax);
}

// As Java prints it, apart from seconds that are zero.
const $usualOffsetDateTime = $wholeText(
  `${$commonDate}T(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\\.(?:[0-9]{3}){1,3}(?<!000))?(?:Z|[-+](?!00:00)(?:0[0-9]|1[0-7]):[0-5][0-9])`);

function $parseOffsetDateTime(text) {
  return $parseDateTime(text, true, $offsetDateTimeSyntax);
}

function $readOffsetDateTime(json, name) {
  if (typeof json !== "string" || !$usualOffsetDateTime.test(json)) return $readText(json, name, $parseOffsetDateTime);
  return json.startsWith("00", 17) && json[19] !== "." ? `${json.slice(0, 16)}${json.slice(19)}` : json;
}

function $parseZonedDateTime(text) {
  return $parseDateTime(text, true, $zonedDateTimeSyntax);
}

function $parseYearMonth(text) {
  const date = `${text}-01`;
  return $yearMonthOf($resolveDate(($localDateSyntax.exec(date) ?? $unparsable(text)).groups, true) ?? $unparsable(text));
}

function $parseYear(text) {
  return /^[-+]?[0-9]{1,9}(?![\s\S])/.test(text) ? `${+text}` : $unparsable(text);
}

// An event's time is valid. A server gives it with seven digits after the point.
function $createdAt(text) {
  if (text[19] === "Z" || (text[23] === "Z" && text[19] === "." && !text.endsWith("000Z"))) return text;
  if (text[27] !== "Z" || text[19] !== ".") return $parseInstant(text);
  return text[26] !== "0" ? `${text.slice(0, 27)}00Z` : `${text.slice(0, !text.endsWith("0000Z") ? 26 : text.endsWith("0000000Z") ? 19 : 23)}Z`;
}

function $parseInstant(text) {
  if (!$commonInstantSyntax.test(text)) return $parseRareInstant(text);
  if (text.length === 20) return text;
  const fraction = text.slice(20, -1).padEnd(9, "0");
  if (fraction === "000000000") return `${text.slice(0, 19)}Z`;
  return `${text.slice(0, 20)}${fraction.slice(0, fraction.endsWith("000000") ? 3 : fraction.endsWith("000") ? 6 : 9)}Z`;
}

// An Instant has one more year at each end than a date, 24:00:00, and a leap second that it drops.
function $parseRareInstant(text) {
  const fields = { ...($instantSyntax.exec(text) ?? $unparsable(text)).groups };
  if (fields.second === undefined) $unparsable(text);
  if (fields.hour === "23" && fields.minute === "59" && fields.second === "60") fields.second = "59";
  const year = +fields.year;
  if (Math.abs(year) > 1e9) $beyondTime();
  fields.year = year % 400;
  const date = $resolveDate(fields, true) ?? $unparsable(text);
  const nanoOfDay = $resolveTime(fields, false) ?? $unparsable(text);
  const offset = $offsetSeconds($resolveOffset(fields.offset) ?? $unparsable(text));
  const day = $epochDay(date) + ((year - fields.year) / 400) * 146097;
  return $instant(BigInt(day) * 86400000000000n + BigInt(nanoOfDay - offset * 1e9));
}

// Parses for a class that needs the given parts.
function $parseWith(text, formatter, needs) {
  if (formatter.syntax === null) $limit(`The script can print with this DateTimeFormatter, but cannot parse "${text}" with it`);
  const value = $parseTime(text, formatter.syntax, formatter.strict, formatter.monthNames);
  if (formatter.zone !== null && needs === "o") $limit("The script cannot parse an OffsetDateTime with a formatter that has a zone");
  if (formatter.zone !== null && needs === "i" && value.includes("T") && !value.endsWith("]")) {
    const suffix = $zoneSuffix(formatter.zone);
    return $suffixOf(value) === "" ? `${value}${suffix}` : $dateTimeAt($epochNanos(value), suffix);
  }
  return needs.split("").every((part) => $partsOf(value).includes(part)) ? value : $unparsable(text);
}

function $formatter(needs, print, syntax, strict, monthNames) {
  return { needs, print, syntax, strict, monthNames, zone: null };
}

function $formatTime(formatter, text, parts) {
  if (formatter.zone !== null && parts.includes("i")) return formatter.print($dateTimeAt($epochNanos(text), $zoneSuffix(formatter.zone)));
  for (let i = 0; i < formatter.needs.length; i = i + 1) {
    if (!parts.includes(formatter.needs[i])) $unsupportedInTime(`a field that ${text} does not have`);
  }
  return formatter.print(text);
}

function $padNumber(value, width) {
  return `${value}`.padStart(width, "0");
}

function $printIsoTime(text) {
  const clock = $clock(text);
  return `${$timeText(clock.second * 1e9, true)}${$fractionText(clock.nano)}`;
}

function $printIsoDateTime(text) {
  return `${$dateOf(text)}T${$printIsoTime(text)}`;
}

function $optionalOffset(text) {
  return text.includes("T") ? $offsetOf(text) : "";
}

function $printBasicDate(text) {
  $inRange($year(text), 0, 9999, "Year");
  if (!$partsOf(text).includes("d")) $unsupportedInTime(`a field that ${text} does not have`);
  return `${$dateOf(text).replaceAll("-", "")}${$optionalOffset(text).replaceAll(":", "")}`;
}

function $printWeekDate(text) {
  return `${$yearDigits($year($thursdayOf(text)), 4)}-W${$padNumber($isoWeek(text), 2)}-${$weekday(text) + 1}${$optionalOffset(text)}`;
}

// Prints hours and minutes with a separator, or with none only the minutes that are not zero.
function $printOffset(text, separator, zero) {
  const offset = $offsetOf(text).slice(0, 6);
  if (offset === "Z" || offset.endsWith("00:00")) return zero;
  return separator === null && offset.endsWith(":00") ? offset.slice(0, 3) : offset.replace(":", separator ?? "");
}
