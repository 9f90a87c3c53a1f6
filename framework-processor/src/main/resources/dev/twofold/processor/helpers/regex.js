// A Pattern is { regex, source, groups, names, guard }. Its groups give, for each of Java's
// groups, the number of the script's, or null where the two could capture different text.
// A text in which the guard finds something is beyond the translation.
function $pattern(regex, source, groups, names, guard) {
  return { regex, source, groups, names: new Map(names), guard, whole: null, start: null };
}

// The engine's word boundaries know other letters than Java's.
function $withBoundaries(regex, word) {
  const after = `(?<=${word.source})`;
  const notAfter = `(?<!${word.source})`;
  const before = `(?=${word.source})`;
  const notBefore = `(?!${word.source})`;
  const source = regex.source
    .split("\\b").join(`(?:${after}${notBefore}|${notAfter}${before})`)
    .split("\\B").join(`(?:${after}${before}|${notAfter}${notBefore})`);
  return new RegExp(source, "g");
}

function $matcher(pattern, text) {
  if (pattern.guard !== null && pattern.guard.test(text)) {
    $limit(`The script cannot match ${pattern.source} as Java does among the combining marks or surrogates of "${text}"`);
  }
  return { pattern, text, regex: null, match: null, resume: 0, appended: 0 };
}

function $resetMatcher(matcher, text) {
  return Object.assign(matcher, $matcher(matcher.pattern, text));
}

function $isInsidePair(text, index) {
  return (text.charCodeAt(index) & 0xfc00) === 0xdc00 && (text.charCodeAt(index - 1) & 0xfc00) === 0xd800;
}

function $search(matcher, regex, from) {
  regex.lastIndex = from;
  const match = from > matcher.text.length ? null : regex.exec(matcher.text);
  if (match !== null) {
    if (matcher.text[match.index] >= "\udc00" && $isInsidePair(matcher.text, match.index)) {
      $limit(`${matcher.pattern.source} matches in the middle of a surrogate pair in "${matcher.text}"`);
    }
    matcher.resume = match.index + (match[0].length || 1);
  } else if (regex !== matcher.pattern.regex || matcher.match?.[0] === "") {
    // Where Java goes on from here depends on how far its failed attempts came.
    matcher.resume = null;
  }
  matcher.regex = regex;
  matcher.match = match;
  return match !== null;
}

function $find(matcher) {
  return $search(matcher, matcher.pattern.regex, matcher.resume ?? $limit("Call reset() on a Matcher before find() follows a failed match"));
}

function $findFrom(matcher, from) {
  if (from < 0 || from > matcher.text.length) $throw("java.lang.IndexOutOfBoundsException", "Illegal start index");
  return $search($resetMatcher(matcher, matcher.text), matcher.pattern.regex, from);
}

function $matches(matcher) {
  const pattern = matcher.pattern;
  if (pattern.whole === null) pattern.whole = new RegExp(`^(?:${pattern.regex.source})(?![\\s\\S])`);
  return $search(matcher, pattern.whole, 0);
}

function $matchesText(pattern, text) {
  return pattern.whole === null || pattern.guard !== null ? $matches($matcher(pattern, text)) : pattern.whole.test(text);
}

function $lookingAt(matcher) {
  const pattern = matcher.pattern;
  if (pattern.start === null) pattern.start = new RegExp(`^(?:${pattern.regex.source})`);
  return $search(matcher, pattern.start, 0);
}

function $results(matcher) {
  const results = [];
  while ($find(matcher)) results.push({ ...matcher });
  return results;
}

// Takes a group's number or name.
function $captureIndex(matcher, group) {
  if (matcher.match === null) $fail("java.lang.IllegalStateException", "No match found");
  const pattern = matcher.pattern;
  const number = typeof group === "number" ? group : pattern.names.get(group) ?? $illegalArgument(`No group with name <${group}>`);
  if (number < 0 || number >= pattern.groups.length) $throw("java.lang.IndexOutOfBoundsException", `No group ${number}`);
  return pattern.groups[number] ?? $limit(`Group ${group} of ${pattern.source} can keep text from an earlier attempt in Java, but not in the script`);
}

function $group(matcher, group) {
  const index = $captureIndex(matcher, group);
  return matcher.match[index] ?? null;
}

// Side 0 is the start and 1 the end. Positions cost extra, so they are found only when asked for.
function $groupPosition(matcher, group, side) {
  const index = $captureIndex(matcher, group);
  if (index === 0) return matcher.match.index + side * matcher.match[0].length;
  if (matcher.match[index] === undefined) return -1;
  const located = new RegExp(matcher.regex.source, "gd");
  located.lastIndex = matcher.match.index;
  return located.exec(matcher.text).indices[index][side];
}

function $expandReplacement(matcher, replacement) {
  if (!replacement.includes("$") && !replacement.includes("\\")) return replacement;
  return replacement.replace(/\\([\s\S])|\$\{([A-Za-z][A-Za-z0-9]*)\}|\$([0-9]+)|[\\$]/g, (reference, escaped, name, digits) => {
    if (reference.length === 1) $illegalArgument(`Illegal group reference or escape in "${replacement}"`);
    if (reference[0] === "\\") return escaped;
    if (reference[1] === "{") return $group(matcher, name) ?? "";
    let length = 1;
    while (length < digits.length && +digits.slice(0, length + 1) < matcher.pattern.groups.length) length = length + 1;
    return `${$group(matcher, +digits.slice(0, length)) ?? ""}${digits.slice(length)}`;
  });
}

// Gives the text since the last match, and the replacement.
function $replacedPiece(matcher, replacement) {
  const start = $groupPosition(matcher, 0, 0);
  const expanded = $expandReplacement(matcher, replacement ?? $fail("java.lang.NullPointerException", "The replacement is null"));
  if (start < matcher.appended) $fail("java.lang.IndexOutOfBoundsException", "The match lies in text that was appended already");
  const piece = `${matcher.text.slice(matcher.appended, start)}${expanded}`;
  matcher.appended = start + matcher.match[0].length;
  return piece;
}

// The replacement is a text, or a function from the match to one.
function $replaceMatches(matcher, replacement, all) {
  matcher.resume = 0;
  matcher.appended = 0;
  matcher.match = null;
  const pieces = [];
  while ($find(matcher)) {
    pieces.push($replacedPiece(matcher, typeof replacement === "function" ? replacement(matcher) : replacement));
    if (!all) break;
  }
  return `${pieces.join("")}${matcher.text.slice(matcher.appended)}`;
}

function $quoteReplacement(text) {
  return text.split("\\").join("\\\\").split("$").join("\\$");
}

function $dropEmptyEnd(pieces) {
  while (pieces[pieces.length - 1] === "") pieces.pop();
  return pieces;
}

function $splitAtMatches(text, pattern, limit) {
  const matcher = $matcher(pattern, text);
  const pieces = [];
  let start = 0;
  while ((limit <= 0 || pieces.length < limit - 1) && $find(matcher)) {
    const end = matcher.match.index + matcher.match[0].length;
    if (end > 0) pieces.push(text.slice(start, matcher.match.index));
    start = end;
  }
  if (start === 0) return [text];
  pieces.push(text.slice(start));
  return limit === 0 ? $dropEmptyEnd(pieces) : pieces;
}

function $splitAtText(text, separator, limit) {
  const pieces = text.split(separator);
  if (pieces.length === 1 || limit < 0) return pieces;
  if (limit === 0) return $dropEmptyEnd(pieces);
  return pieces.length <= limit ? pieces : [...pieces.slice(0, limit - 1), pieces.slice(limit - 1).join(separator)];
}

// A pattern that is known only at run time must stand for plain text.
function $literalOf(regex) {
  const quoted = regex.startsWith("\\Q") && regex.indexOf("\\E") === regex.length - 2;
  const escaped = /^(?:[^\\^$.|?*+()[{]|\\[^0-9A-Za-z])+(?![\s\S])/.test(regex);
  const literal = quoted ? regex.slice(2, -2) : escaped ? regex.replace(/\\([\s\S])/g, "$1") : "";
  if (literal === "" || /[\ud800-\udfff]/.test(literal)) $limit(`The script translates only constant patterns, and "${regex}" is not plain text`);
  return literal;
}
