// A UUID is its lower-case text.
const $uuidSyntax = /^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}(?![\s\S])/;

// Java also takes groups that are too short or too long.
function $parseUuid(text) {
  if ($uuidSyntax.test(text)) return text;
  if (text.length > 36) $throw("java.lang.IllegalArgumentException", "UUID string too large");
  const groups = text.split("-");
  if (groups.length !== 5) $throw("java.lang.IllegalArgumentException", `Invalid UUID string: ${text}`);
  return [8, 4, 4, 4, 12].map((width, i) => $hexDigits($parseSigned(groups[i], 16, 9223372036854775808)).slice(0 - width)).join("-");
}

function $hexDigits(value) {
  return $unsignedText(value, 64, 16).padStart(16, "0");
}

function $uuid(most, least) {
  const high = $hexDigits(most);
  const low = $hexDigits(least);
  return `${high.slice(0, 8)}-${high.slice(8, 12)}-${high.slice(12)}-${low.slice(0, 4)}-${low.slice(4)}`;
}

// Half 0 is the more significant.
function $uuidHalf(uuid, half) {
  return $parseUnsigned(uuid.replaceAll("-", "").slice(16 * half, 16 * half + 16), 16, 64);
}

// Java compares the halves as signed numbers.
function $compareUuids(a, b) {
  if (a === b) return 0;
  const half = a.slice(0, 18) === b.slice(0, 18) ? 1 : 0;
  return $uuidHalf(a, half) < $uuidHalf(b, half) ? -1 : 1;
}
