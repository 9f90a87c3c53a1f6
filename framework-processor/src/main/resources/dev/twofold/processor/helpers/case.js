// The engine maps ASCII as Java does. Other text goes through a table from the compiling JDK:
// runs of [first, last, step, shift], and expansions for characters that become several.
const $nonAscii = /[^\u0000-\u007f]/;

function $asciiUpperCase(text) {
  return text.toUpperCase();
}

function $asciiLowerCase(text) {
  return text.toLowerCase();
}

function $mapCodePoint(codePoint, table) {
  const runs = table.runs;
  let low = 0;
  let high = runs.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (runs[middle][1] < codePoint) low = middle + 1;
    else high = middle;
  }
  const run = runs[low];
  return run !== undefined && codePoint >= run[0] && (run[2] === 1 || (codePoint - run[0]) % 2 === 0) ? codePoint + run[3] : codePoint;
}

function $mapCharacter(character, table) {
  return String.fromCharCode($mapCodePoint(character.charCodeAt(0), table));
}

const $asciiOrOneOther = /[\u0000-\u007f]+|[\ud800-\udbff][\udc00-\udfff]|[\s\S]/g;

function $mapCase(text, table, mapAscii) {
  return text.replace($asciiOrOneOther, (piece) => {
    if (piece[0] < "\u0080") return mapAscii(piece);
    return table[piece] ?? (table[piece] = $mapPiece(piece, table));
  });
}

// The result is remembered in the table, under a name that is not ASCII.
function $mapPiece(piece, table) {
  const codePoint = $codePointAt(piece, 0);
  const mapped = $mapCodePoint(codePoint, table);
  return table.expansions[codePoint] ?? (mapped === codePoint ? piece : $codePointText(mapped));
}

function $upperCase(text, table) {
  return $nonAscii.test(text) ? $mapCase(text, table, $asciiUpperCase) : text.toUpperCase();
}

function $lowerCase(text, table) {
  if (!$nonAscii.test(text)) return text.toLowerCase();
  if (!text.includes("\u03a3")) return $mapCase(text, table, $asciiLowerCase);
  return $mapCase(text.replaceAll("\u03a3", (sigma, index) => $endsGreekWord(text, index) ? "\u03c2" : "\u03c3"), table, $asciiLowerCase);
}

const $casedLetter = /[A-Za-z\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce]/;

// A capital sigma has its own small form at a word's end. Java finds words with a BreakIterator,
// so only the plain cases are decided here.
function $endsGreekWord(text, index) {
  const before = text[index - 1] ?? " ";
  const after = text.slice(index + 1, index + 3);
  if (before === " " || $casedLetter.test(after.slice(0, 1))) return false;
  if ($casedLetter.test(before) && /^(?:[.,;:!?)]?(?:[ \n]|(?![\s\S])))/.test(after)) return true;
  return $limit(`The script cannot tell whether the sigma in "${text}" ends a word`);
}

function $foldCase(text, table) {
  return $nonAscii.test(text) ? $mapCase(text, table, $asciiLowerCase) : text.toLowerCase();
}

// How Java orders a surrogate depends on how the other text is stored.
function $compareIgnoringCase(a, b, table) {
  const left = $foldCase(a, table);
  const right = $foldCase(b, table);
  for (let i = 0; i < left.length && i < right.length; i = i + 1) {
    if (left[i] === right[i]) continue;
    if (/[\ud800-\udfff]/.test(`${left[i]}${right[i]}`)) $limit(`The script cannot order "${a}" and "${b}" at a character beyond U+FFFF while it ignores case`);
    return left.charCodeAt(i) - right.charCodeAt(i);
  }
  return left.length - right.length;
}

// Ignores case when it is given the table.
function $sameText(a, b, table) {
  return table === null ? a === b : $foldCase(a, table) === $foldCase(b, table);
}
