function $outsideText(text, place) {
  return $fail("java.lang.StringIndexOutOfBoundsException", `${place} is out of bounds for length ${text.length}`);
}

function $substring(text, begin, end) {
  return begin < 0 || begin > end || end > text.length ? $outsideText(text, `Range [${begin}, ${end})`) : text.slice(begin, end);
}

function $compareStrings(a, b) {
  if (a === b) return 0;
  const shared = a.length < b.length ? a.length : b.length;
  for (let i = 0; i < shared; i = i + 1) {
    if (a[i] !== b[i]) return a.charCodeAt(i) - b.charCodeAt(i);
  }
  return a.length - b.length;
}

function $hashString(text) {
  let hash = 0;
  for (let i = 0; i < text.length; i = i + 1) hash = (hash * 31 + text.charCodeAt(i)) | 0;
  return hash;
}

function $trim(text) {
  if (text[0] > " " && text[text.length - 1] > " ") return text;
  let begin = 0;
  let end = text.length;
  while (begin < end && text[begin] <= " ") begin = begin + 1;
  while (begin < end && text[end - 1] <= " ") end = end - 1;
  return text.slice(begin, end);
}

const $whitespace = "\t\n\u000b\f\r\u001c\u001d\u001e\u001f \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u2028\u2029\u205f\u3000";

function $stripLeading(text) {
  let begin = 0;
  while (begin < text.length && $whitespace.includes(text[begin])) begin = begin + 1;
  return text.slice(begin);
}

function $stripTrailing(text) {
  let end = text.length;
  while (end > 0 && $whitespace.includes(text[end - 1])) end = end - 1;
  return text.slice(0, end);
}

function $repeat(text, count) {
  if (count < 0) $throw("java.lang.IllegalArgumentException", `count is negative: ${count}`);
  if (text.length * count > 16777216) $limit(`A text of ${text.length * count} characters is longer than the engine can store`);
  return text === "" ? "" : text.repeat(count);
}

function $lines(text) {
  const lines = text.replaceAll("\r\n", "\n").replaceAll("\r", "\n").split("\n");
  if (lines[lines.length - 1] === "") lines.pop();
  return lines;
}

function $indent(text, count) {
  const shift = count >= 0
    ? (line) => `${$repeat(" ", count)}${line}\n`
    : (line) => `${line.slice(Math.min(0 - count, line.length - $stripLeading(line).length))}\n`;
  return $lines(text).map(shift).join("");
}

function $joinTexts(delimiter, texts) {
  return (texts.includes(null) ? texts.map((text) => `${text}`) : texts).join(delimiter);
}

function $charCodes(text) {
  const codes = [];
  for (let i = 0; i < text.length; i = i + 1) codes.push(text.charCodeAt(i));
  return codes;
}

function $codePoints(text) {
  const codePoints = [];
  for (let i = 0; i < text.length; i = i + 1) {
    const codePoint = $codePointAt(text, i);
    codePoints.push(codePoint);
    if (codePoint > 0xffff) i = i + 1;
  }
  return codePoints;
}

function $codePointAt(text, index) {
  if (index < 0 || index >= text.length) $outsideText(text, `Index ${index}`);
  const high = text.charCodeAt(index);
  if (high < 0xd800 || high > 0xdbff) return high;
  const low = text.charCodeAt(index + 1);
  return low >= 0xdc00 && low <= 0xdfff ? 0x10000 + (high - 0xd800) * 0x400 + (low - 0xdc00) : high;
}

// Null for a number that is no code point. The engine's String.fromCodePoint rejects surrogates.
function $codePointText(codePoint) {
  if (codePoint < 0 || codePoint > 0x10ffff) return null;
  return codePoint <= 0xffff
    ? String.fromCharCode(codePoint)
    : String.fromCharCode(0xd7c0 + (codePoint >> 10), 0xdc00 + (codePoint & 0x3ff));
}

function $requireCodePoint(codePoint) {
  return $codePointText(codePoint) ?? $illegalArgument(`Not a valid Unicode code point: ${codePoint}`);
}

function $indexOfCodePoint(text, codePoint, from) {
  const sought = $codePointText(codePoint);
  return sought === null ? -1 : text.indexOf(sought, from);
}

function $indexInRange(text, sought, begin, end) {
  const part = $substring(text, begin, end);
  const index = sought === null ? -1 : part.indexOf(sought);
  return index < 0 ? -1 : begin + index;
}

function $lastIndexOf(text, sought, from) {
  if (sought === null || from < 0) return -1;
  let index = Math.min(from, text.length - sought.length);
  while (index >= 0 && !text.startsWith(sought, index)) index = index - 1;
  return index < 0 ? -1 : index;
}

function $utf8Bytes(text) {
  const bytes = [];
  for (const codePoint of $codePoints(text)) {
    const following = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    if (codePoint >= 0xd800 && codePoint <= 0xdfff) {
      bytes.push(0x3f);
    } else {
      bytes.push(following === 0 ? codePoint : (-128 >> following) | (codePoint >> (6 * following)));
      for (let i = following - 1; i >= 0; i = i - 1) bytes.push(-128 | ((codePoint >> (6 * i)) & 0x3f));
    }
  }
  return bytes;
}

// The engine's replaceAll reads dollar signs in the replacement.
function $replaceText(text, target, replacement) {
  return (target === "" ? ["", ...text.split(""), ""] : text.split(target)).join(replacement);
}
