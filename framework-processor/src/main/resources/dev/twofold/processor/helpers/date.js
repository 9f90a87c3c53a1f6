// A java.time value is its toString(). These helpers take any value that starts with a date, and
// keep what follows the date.
function $badDateTime(description) {
  return $fail("java.time.DateTimeException", description);
}

function $unsupportedInTime(what) {
  return $fail("java.time.temporal.UnsupportedTemporalTypeException", `Unsupported: ${what}`);
}

function $beyondTime() {
  return $limit("A time or a duration is beyond the range of java.time");
}

function $inRange(value, min, max, name) {
  return value >= min && value <= max ? value : $badDateTime(`Invalid value for ${name} (valid values ${min} - ${max}): ${value}`);
}

function $year(text) {
  return parseInt(text, 10);
}

function $month(text) {
  const dash = text.indexOf("-", 1);
  return +text.slice(dash + 1, dash + 3);
}

function $day(text) {
  const dash = text.indexOf("-", 1);
  return +text.slice(dash + 4, dash + 6);
}

function $dateOf(text) {
  return text.slice(0, text[4] === "-" ? 10 : text.indexOf("-", 1) + 6);
}

function $yearMonthOf(text) {
  return text.slice(text[0] === "+" ? 1 : 0, text.indexOf("-", 1) + 3);
}

function $withDate(text, date) {
  return `${date}${text.slice(text.indexOf("-", 1) + 6)}`;
}

function $isLeapYear(year) {
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}

function $monthLength(year, month) {
  return month === 2 ? ($isLeapYear(year) ? 29 : 28) : 30 + ((month + (month >> 3)) & 1);
}

function $yearLength(year) {
  return $isLeapYear(year) ? 366 : 365;
}

function $yearDigits(year, width) {
  const digits = `${Math.abs(year)}`.padStart(width, "0");
  return year < 0 ? `-${digits}` : width >= 4 && digits.length > width ? `+${digits}` : digits;
}

function $dateText(year, month, day) {
  return `${year >= 1000 && year <= 9999 ? year : $yearDigits(year, 4)}-${month < 10 ? "0" : ""}${month}-${day < 10 ? "0" : ""}${day}`;
}

function $requireYear(year) {
  return $inRange(year, -999999999, 999999999, "Year");
}

function $date(year, month, day) {
  $inRange(day, 1, $monthLength($requireYear(year), $inRange(month, 1, 12, "MonthOfYear")), "DayOfMonth");
  return $dateText(year, month, day);
}

// Date.UTC is exact on whole fields, from the year 100. Other dates are counted in years that start
// in March, so that the leap day comes last.
function $epochDay(text) {
  if (text[0] > "0" && text[4] === "-") return Date.UTC(text.slice(0, 4), text.slice(5, 7) - 1, text.slice(8, 10)) / 864e5;
  const dash = text.indexOf("-", 1);
  const month = +text.slice(dash + 1, dash + 3);
  const year = +text.slice(0, dash) - (month < 3 ? 1 : 0);
  const leapDays = (year >> 2) - Math.floor(year / 100) + Math.floor(year / 400);
  return year * 365 + leapDays + (((153 * (month < 3 ? month + 9 : month - 3) + 2) / 5) | 0) + +text.slice(dash + 4, dash + 6) - 719469;
}

function $civilDate(epochDay) {
  const cycle = Math.floor((epochDay + 719468) / 146097);
  const dayOfCycle = epochDay + 719468 - cycle * 146097;
  const yearOfCycle = ((dayOfCycle - ((dayOfCycle / 1460) | 0) + ((dayOfCycle / 36524) | 0) - (dayOfCycle === 146096 ? 1 : 0)) / 365) | 0;
  const sinceMarch = dayOfCycle - yearOfCycle * 365 - (yearOfCycle >> 2) + ((yearOfCycle / 100) | 0);
  const months = ((5 * sinceMarch + 2) / 153) | 0;
  const day = sinceMarch - (((153 * months + 2) / 5) | 0) + 1;
  return $dateText(cycle * 400 + yearOfCycle + (months < 10 ? 0 : 1), months < 10 ? months + 3 : months - 9, day);
}

// For a year of four digits.
function $adjacentDate(text, step) {
  const day = +text.slice(8, 10) + step;
  return day > 0 && day < 29 ? `${text.slice(0, 8)}${day < 10 ? "0" : ""}${day}` : $civilDate($epochDay(text) + step);
}

function $dateOfEpochDay(epochDay) {
  return epochDay >= -365243219162 && epochDay <= 365241780471 ? $civilDate(epochDay) : $beyondTime();
}

function $dateOfYearDay(year, day) {
  return $plusDays($date(year, 1, 1), $inRange(day, 1, $yearLength(year), "DayOfYear") - 1);
}

function $plusDays(text, days) {
  return $withDate(text, $dateOfEpochDay($epochDay(text) + days));
}

function $prolepticMonth(text) {
  return $year(text) * 12 + $month(text) - 1;
}

function $plusMonths(text, months) {
  const total = $prolepticMonth(text) + months;
  const year = Math.floor(total / 12);
  if (year < -999999999 || year > 999999999) $beyondTime();
  const month = total - year * 12 + 1;
  return $withDate(text, $dateText(year, month, Math.min($day(text), $monthLength(year, month))));
}

function $withDay(text, day) {
  return $withDate(text, $date($year(text), $month(text), day));
}

function $withMonth(text, month) {
  return $plusMonths(text, $inRange(month, 1, 12, "MonthOfYear") - $month(text));
}

function $withYear(text, year) {
  return $plusMonths(text, ($requireYear(year) - $year(text)) * 12);
}

function $lastOfMonth(text) {
  return $withDay(text, $monthLength($year(text), $month(text)));
}

const $weekdays = ["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"];

const $months = ["JANUARY", "FEBRUARY", "MARCH", "APRIL", "MAY", "JUNE", "JULY", "AUGUST", "SEPTEMBER", "OCTOBER", "NOVEMBER", "DECEMBER"];

// Monday is 0.
function $weekday(text) {
  return (($epochDay(text) % 7) + 10) % 7;
}

function $cycle(names, name, steps) {
  return names[(names.indexOf(name) + steps + names.length) % names.length];
}

// Goes in a direction, 1 or -1, to the first such weekday that is at least so many days away.
function $seekWeekday(text, name, direction, least) {
  const days = (direction * ($weekdays.indexOf(name) - $weekday(text)) - least + 14) % 7 + least;
  return $plusDays(text, direction * days);
}

function $weekdayInMonth(text, ordinal, name) {
  if (Math.abs(ordinal) > 1e8) $beyondTime();
  return ordinal >= 0
    ? $plusDays($seekWeekday($withDay(text, 1), name, 1, 0), (ordinal - 1) * 7)
    : $plusDays($seekWeekday($lastOfMonth(text), name, -1, 0), (ordinal + 1) * 7);
}

function $dayOfYear(text) {
  return $epochDay(text) - $epochDay($dateText($year(text), 1, 1)) + 1;
}

// An ISO week belongs to the year of its Thursday.
function $thursdayOf(text) {
  return $civilDate($epochDay(text) + 3 - $weekday(text));
}

function $isoWeek(text) {
  return Math.ceil($dayOfYear($thursdayOf(text)) / 7);
}

function $compareDates(a, b) {
  return ($year(a) - $year(b)) || ($month(a) - $month(b)) || ($day(a) - $day(b));
}

function $hashDate(text) {
  const year = $year(text);
  return (year & -2048) ^ ((year << 11) + ($month(text) << 6) + $day(text));
}

function $monthsUntil(start, end) {
  return Math.trunc((($prolepticMonth(end) - $prolepticMonth(start)) * 32 + $day(end) - $day(start)) / 32) + 0;
}

function $datesUntil(start, end) {
  const first = $epochDay(start);
  const days = $epochDay(end) - first;
  if (days < 0) $illegalArgument(`${end} < ${start}`);
  if (days > 100000) $limit(`The script cannot list the ${days} dates from ${start} to ${end}`);
  return Array.from({ length: days }, (unused, i) => $civilDate(first + i));
}
