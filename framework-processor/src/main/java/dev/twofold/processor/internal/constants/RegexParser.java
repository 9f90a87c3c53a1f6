package dev.twofold.processor.internal.constants;

import static java.util.stream.Collectors.joining;

import dev.twofold.processor.internal.constants.RegexNode.Anchor;
import dev.twofold.processor.internal.constants.RegexNode.Atomic;
import dev.twofold.processor.internal.constants.RegexNode.BackReference;
import dev.twofold.processor.internal.constants.RegexNode.Capture;
import dev.twofold.processor.internal.constants.RegexNode.Characters;
import dev.twofold.processor.internal.constants.RegexNode.Choice;
import dev.twofold.processor.internal.constants.RegexNode.LineBreak;
import dev.twofold.processor.internal.constants.RegexNode.Lookaround;
import dev.twofold.processor.internal.constants.RegexNode.Repeat;
import dev.twofold.processor.internal.constants.RegexNode.Sequence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Reads the structure of a pattern that the JDK has accepted. What a literal, an escape or a class
 * matches is not worked out here: the JDK is asked about each code point.
 */
final class RegexParser {
  static final String END = "(?![\\s\\S])";

  private static final Pattern QUOTE_OR_ESCAPE =
      Pattern.compile("\\\\Q(.*?)(?:\\\\E|\\z)|\\\\.", Pattern.DOTALL);
  private static final Pattern CHARACTER_ESCAPE =
      Pattern.compile(
          "\\\\(?:[pPxN]\\{[^}]*}|[pPc].|x..|u[dD][89abAB]..\\\\u[dD][c-fC-F]..|u...."
              + "|0(?:[0-3][0-7]{2}|[0-7]{1,2})|.)",
          Pattern.DOTALL);
  private static final Pattern QUANTIFIER = Pattern.compile("[?*+]|\\{(\\d+)(,(\\d*))?}");
  private static final Pattern FLAGS = Pattern.compile("\\?([idmsuxU]*)-?([idmsuxU]*)([:)])");
  private static final Pattern LOOKAROUND = Pattern.compile("\\?(<?)([=!])");
  private static final Pattern GROUP_NAME = Pattern.compile("\\?<(\\w+)>");
  private static final Pattern NAMED_REFERENCE = Pattern.compile("\\\\k<(\\w+)>");
  private static final Pattern COMMENT = Pattern.compile("(?:\\s|#.*)*+");
  private static final Pattern UNIX_COMMENT =
      Pattern.compile(COMMENT.pattern(), Pattern.UNIX_LINES);
  private static final Map<Character, Integer> FLAG_BY_LETTER =
      Map.of(
          'i', Pattern.CASE_INSENSITIVE,
          'd', Pattern.UNIX_LINES,
          'm', Pattern.MULTILINE,
          's', Pattern.DOTALL,
          'u', Pattern.UNICODE_CASE,
          'x', Pattern.COMMENTS,
          'U', Pattern.UNICODE_CHARACTER_CLASS | Pattern.UNICODE_CASE);

  private final String source;
  private final Matcher scanner;
  private final Map<String, Integer> groupsByName = new LinkedHashMap<>();
  private int position;
  private int flags;
  private int groups;

  RegexParser(String source, int flags) {
    boolean literal = (flags & Pattern.LITERAL) != 0;
    this.source = literal ? escapeAll(source) : withoutQuotes(source);
    this.scanner = QUANTIFIER.matcher(this.source);
    this.flags = flags & ~Pattern.LITERAL;
  }

  RegexNode parse() throws Refused {
    return choice();
  }

  Map<String, Integer> groupsByName() {
    return groupsByName;
  }

  private static String withoutQuotes(String source) {
    return QUOTE_OR_ESCAPE
        .matcher(source)
        .replaceAll(found ->
            Matcher.quoteReplacement(
                found.group(1) == null ? found.group() : escapeAll(found.group(1))));
  }

  private static String escapeAll(String text) {
    return text.codePoints()
        .mapToObj(c ->
            c >= 0x80 || Character.isLetter(c)
                ? Character.toString(c)
                : Character.isDigit(c) ? "\\x3" + (char) c : "\\" + (char) c)
        .collect(joining());
  }

  private RegexNode choice() throws Refused {
    List<RegexNode> choices = new ArrayList<>();
    do {
      choices.add(sequence());
    } while (take("|"));
    return choices.size() == 1 ? choices.get(0) : new Choice(choices);
  }

  private RegexNode sequence() throws Refused {
    List<RegexNode> parts = new ArrayList<>();
    skipComments();
    while (position < source.length() && "|)".indexOf(source.charAt(position)) < 0) {
      parts.add(quantified(atom()));
      skipComments();
    }
    return parts.size() == 1 ? parts.get(0) : new Sequence(parts);
  }

  private RegexNode quantified(RegexNode body) {
    skipComments();
    if (!take(QUANTIFIER)) {
      return body;
    }
    int min = scanner.group().equals("+") ? 1 : 0;
    int max = scanner.group().equals("?") ? 1 : Repeat.UNBOUNDED;
    if (scanner.group(1) != null) {
      min = Integer.parseInt(scanner.group(1));
      String upper = scanner.group(2) == null ? scanner.group(1) : scanner.group(3);
      max = upper.isEmpty() ? Repeat.UNBOUNDED : Integer.parseInt(upper);
    }
    skipComments();
    // Java never goes back into one round of a possessive loop, nor into a repeated \R.
    if (take("+")) {
      RegexNode round = body instanceof Characters ? body : new Atomic(body);
      return new Atomic(new Repeat(round, min, max, false));
    }
    return new Repeat(body instanceof LineBreak ? new Atomic(body) : body, min, max, take("?"));
  }

  private RegexNode atom() throws Refused {
    int start = position;
    if (take("(")) {
      return group();
    } else if (take("^")) {
      return new Anchor(has(Pattern.MULTILINE) ? lineStart() : "^");
    } else if (take("$")) {
      return new Anchor(has(Pattern.MULTILINE) ? lineEnd() : lastLineEnd());
    } else if (source.startsWith("\\", start)) {
      return escape();
    } else if (source.startsWith("[", start)) {
      return characterClass();
    } else if ("?*+{".indexOf(source.charAt(start)) >= 0) {
      throw new Refused("A quantifier has nothing to repeat. Put what it repeats in (?:...).");
    }
    position += Character.charCount(source.codePointAt(start));
    return characters(source.substring(start, position));
  }

  private RegexNode group() throws Refused {
    int outerFlags = flags;
    RegexNode group;
    if (take(FLAGS)) {
      flags = (flags | flagsOf(scanner.group(1))) & ~flagsOf(scanner.group(2));
      if (scanner.group(3).equals(")")) {
        return new Sequence(List.of());
      }
      group = new Sequence(List.of(choice()));
    } else if (take(LOOKAROUND)) {
      group = new Lookaround(!scanner.group(1).isEmpty(), scanner.group(2).equals("!"), choice());
    } else if (take("?>")) {
      group = new Atomic(choice());
    } else {
      groups++;
      if (take(GROUP_NAME)) {
        groupsByName.put(scanner.group(1), groups);
      }
      group = new Capture(groups, choice());
    }
    position++;
    flags = outerFlags;
    return group;
  }

  private static int flagsOf(String letters) {
    return letters
        .chars()
        .map(c -> FLAG_BY_LETTER.getOrDefault((char) c, 0))
        .reduce(0, (a, b) -> a | b);
  }

  private RegexNode escape() throws Refused {
    char letter = source.charAt(position + 1);
    if (letter >= '1' && letter <= '9') {
      return backReference(numberedGroup());
    } else if (take(NAMED_REFERENCE)) {
      return backReference(groupsByName.getOrDefault(scanner.group(1), 0));
    } else if (letter == 'G' || letter == 'X' || source.startsWith("\\b{g}", position)) {
      throw new Refused("The script has no \\G, \\X or \\b{g}. Match the characters themselves.");
    }
    take(CHARACTER_ESCAPE);
    return switch (letter) {
      case 'A' -> new Anchor("^");
      case 'z' -> new Anchor(END);
      case 'Z' -> new Anchor(lastLineEnd());
      case 'R' -> new LineBreak();
      case 'b', 'B' -> {
        if (has(Pattern.UNICODE_CHARACTER_CLASS)) {
          throw new Refused("The script has no Unicode \\b. Write (?<!\\w) or (?!\\w).");
        }
        yield new Anchor(scanner.group());
      }
      default -> characters(scanner.group());
    };
  }

  /** A further digit belongs to the number only while that many groups have begun. */
  private int numberedGroup() {
    int group = source.charAt(position + 1) - '0';
    position += 2;
    while (position < source.length()) {
      int digit = source.charAt(position) - '0';
      if (digit < 0 || digit > 9 || group * 10 + digit > groups) {
        break;
      }
      group = group * 10 + digit;
      position++;
    }
    return group;
  }

  private RegexNode backReference(int group) throws Refused {
    if (has(Pattern.CASE_INSENSITIVE)) {
      throw new Refused(
          "The script has no back reference that ignores case. Match a lower-case copy instead.");
    }
    return new BackReference(group);
  }

  /** The class ends at the first bracket at which the JDK takes it as whole. */
  private RegexNode characterClass() throws Refused {
    int start = position;
    while (true) {
      position = source.indexOf(']', position) + 1;
      if (position == 0) {
        throw new Refused("The script cannot find the end of a character class. Simplify it.");
      }
      if (compiles(source.substring(start, position))) {
        return characters(source.substring(start, position));
      }
    }
  }

  private boolean compiles(String atom) {
    try {
      return !Pattern.compile(atom, flags).pattern().isEmpty();
    } catch (PatternSyntaxException unclosed) {
      return false;
    }
  }

  private RegexNode characters(String atom) throws Refused {
    // Java folds this letter in a run of literals, but not when it stands alone.
    if (atom.equals("\u00df") && has(Pattern.CASE_INSENSITIVE) && has(Pattern.UNICODE_CASE)) {
      throw new Refused("Write the sharp s as the class [\\u00df\\u1e9e] where case is ignored.");
    } else if (!compiles(atom)) {
      throw new Refused("The script cannot read " + atom + ". Remove the spaces in it.");
    }
    return new Characters(CodePointSet.matching(Pattern.compile(atom, flags)));
  }

  private String lineStart() {
    String afterBreak =
        has(Pattern.UNIX_LINES) ? "(?<=\\n)" : "(?<=[\\n\\u0085\\u2028\\u2029])|(?<=\\r)(?!\\n)";
    return "(?:^|" + afterBreak + ")(?=[\\s\\S])";
  }

  private String lineEnd() {
    return "(?=" + lineTerminator() + "|" + END + ")";
  }

  private String lastLineEnd() {
    return "(?=(?:" + lineTerminator() + ")?" + END + ")";
  }

  private String lineTerminator() {
    return has(Pattern.UNIX_LINES) ? "\\n" : "\\r\\n|(?<!\\r)\\n|[\\r\\u0085\\u2028\\u2029]";
  }

  private void skipComments() {
    if (has(Pattern.COMMENTS)) {
      take(has(Pattern.UNIX_LINES) ? UNIX_COMMENT : COMMENT);
    }
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  private boolean take(String text) {
    boolean found = source.startsWith(text, position);
    position += found ? text.length() : 0;
    return found;
  }

  private boolean take(Pattern token) {
    boolean found = scanner.usePattern(token).region(position, source.length()).lookingAt();
    position = found ? scanner.end() : position;
    return found;
  }
}
