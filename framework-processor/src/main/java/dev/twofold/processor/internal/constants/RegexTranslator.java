package dev.twofold.processor.internal.constants;

import static java.util.stream.Collectors.joining;

import dev.twofold.processor.internal.constants.RegexNode.Anchor;
import dev.twofold.processor.internal.constants.RegexNode.Atomic;
import dev.twofold.processor.internal.constants.RegexNode.BackReference;
import dev.twofold.processor.internal.constants.RegexNode.Capture;
import dev.twofold.processor.internal.constants.RegexNode.Characters;
import dev.twofold.processor.internal.constants.RegexNode.Choice;
import dev.twofold.processor.internal.constants.RegexNode.Lookaround;
import dev.twofold.processor.internal.constants.RegexNode.Repeat;
import dev.twofold.processor.internal.constants.RegexNode.Sequence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Writes a Java pattern as a JavaScript one that finds the same matches, or refuses it. The output
 * uses no flags, no shorthand classes and no {@code $}, since the engine gives those other
 * meanings.
 */
final class RegexTranslator {
  private static final String LINE_BREAK = "(?:\\r\\n|[\\n-\\r\\u0085\\u2028\\u2029])";

  private final Deque<RegexNode> ancestors = new ArrayDeque<>();
  private final Map<Integer, Integer> scriptGroups = new TreeMap<>(Map.of(0, 0));
  private final Set<Integer> doubtfulGroups = new HashSet<>();
  private int lastScriptGroup;
  private boolean hasBoundary;
  private boolean stumblesOnPairs;

  private RegexTranslator() {}

  /** Returns a call of the helper {@code $pattern}. */
  static String pattern(String source, int flags) throws Refused {
    RegexParser parser = parser(source, flags);
    RegexTranslator translator = new RegexTranslator();
    String regex = translator.print(parser.parse());
    return "$pattern("
        + String.join(
            ", ",
            translator.literal(regex),
            Literals.string(source),
            translator.groups(),
            names(parser.groupsByName()),
            translator.guard())
        + ")";
  }

  /** Returns a function of a text and a limit that does what {@link String#split} does. */
  static String splitter(String source) throws Refused {
    Optional<String> separator = plainText(parser(source, 0).parse()).filter(t -> !t.isEmpty());
    return separator.isPresent()
        ? "(text, limit) => limit < 0 ? text.split(%1$s) : $splitAtText(text, %1$s, limit)"
            .formatted(Literals.string(separator.get()))
        : "((pattern) => (text, limit) => $splitAtMatches(text, pattern, limit))("
            + pattern(source, 0)
            + ")";
  }

  private static RegexParser parser(String source, int flags) throws Refused {
    if ((flags & Pattern.CANON_EQ) != 0) {
      throw new Refused("The script has no CANON_EQ. List the equivalent forms in the pattern.");
    }
    try {
      Pattern valid = Pattern.compile(source, flags);
      boolean unicode = (flags & Pattern.UNICODE_CHARACTER_CLASS) != 0;
      return new RegexParser(valid.pattern(), unicode ? flags | Pattern.UNICODE_CASE : flags);
    } catch (IllegalArgumentException e) {
      throw new Refused("The pattern is not valid, so the call always throws: " + e.getMessage());
    }
  }

  private static Optional<String> plainText(RegexNode node) {
    if (node instanceof Characters characters) {
      return characters.set().onlyCharacter().map(String::valueOf);
    }
    Optional<String> text = Optional.of("").filter(_ -> node instanceof Sequence);
    for (RegexNode part : node.parts()) {
      text = text.flatMap(start -> plainText(part).map(start::concat));
    }
    return text;
  }

  private String print(RegexNode node) throws Refused {
    return switch (node) {
      case Characters characters -> {
        stumblesOnPairs |= inLookbehind() && characters.set().hasSurrogates();
        yield characters.set().toRegex();
      }
      case Anchor anchor -> {
        hasBoundary |= anchor.script().equalsIgnoreCase("\\b");
        yield anchor.script();
      }
      case BackReference reference -> backReference(reference.group());
      case Capture capture -> capture(capture);
      case Atomic _ -> atomic(node);
      case Lookaround look ->
          "(?" + (look.behind() ? "<" : "") + (look.negative() ? "!" : "=") + parts(node) + ")";
      case Repeat repeat -> repeat(repeat);
      case Choice _ -> "(?:" + parts(node) + ")";
      case Sequence _ -> parts(node);
      default -> lineBreak();
    };
  }

  private String parts(RegexNode node) throws Refused {
    StringJoiner parts = new StringJoiner(node instanceof Choice ? "|" : "");
    ancestors.push(node);
    for (RegexNode part : node.parts()) {
      parts.add(print(part));
    }
    ancestors.pop();
    return parts.toString();
  }

  private String lineBreak() throws Refused {
    if (!(ancestors.peek() instanceof Atomic)
        && ancestors.stream().anyMatch(node -> node instanceof Repeat)) {
      throw new Refused("The script has no \\R in a repeated group. Write (?:\\r\\n|[\\r\\n]).");
    }
    return LINE_BREAK;
  }

  private String capture(Capture capture) throws Refused {
    scriptGroups.put(capture.group(), ++lastScriptGroup);
    if (canKeepOldText(capture.group())) {
      doubtfulGroups.add(capture.group());
    }
    return "(" + parts(capture) + ")";
  }

  /**
   * Java keeps what a group captured in an earlier round of a loop, or in an atomic part that was
   * given up later. JavaScript forgets both.
   */
  private boolean canKeepOldText(int group) {
    int loops = 0;
    for (RegexNode ancestor : ancestors) {
      if (ancestor instanceof Repeat repeat && repeat.max() > 1) {
        if (++loops > 1 || !repeat.body().alwaysCaptures(group)) {
          return true;
        }
      } else if ((ancestor instanceof Atomic || ancestor instanceof Lookaround)
          && (loops() > 0 || !ancestors.getLast().alwaysCaptures(group))) {
        return true;
      }
    }
    return inLookbehind();
  }

  private long loops() {
    return ancestors.stream().filter(node -> node instanceof Repeat loop && loop.max() > 1).count();
  }

  private boolean inLookbehind() {
    return ancestors.stream().anyMatch(node -> node instanceof Lookaround look && look.behind());
  }

  /** A lookahead is never entered again, and the reference then consumes what it matched. */
  private String atomic(RegexNode node) throws Refused {
    if (inLookbehind()) {
      throw new Refused("The script has no atomic part in a lookbehind. Use a plain quantifier.");
    }
    int group = ++lastScriptGroup;
    return "(?=(" + parts(node) + "))(?:\\" + group + ")";
  }

  /** A reference to a group that is not set fails in Java, and matches in JavaScript. */
  private String backReference(int group) throws Refused {
    boolean open =
        ancestors.stream()
            .anyMatch(node -> node instanceof Capture capture && capture.group() == group);
    boolean set =
        ancestors.stream().anyMatch(node -> node instanceof Sequence && node.alwaysCaptures(group));
    if (open || !set || !scriptGroups.containsKey(group) || doubtfulGroups.contains(group)) {
      throw new Refused(
          "Group " + group + " may be unset where it is referred to. Spell out the alternatives.");
    }
    stumblesOnPairs = true;
    return "(?:\\" + scriptGroups.get(group) + ")";
  }

  private String repeat(Repeat repeat) throws Refused {
    String body = parts(repeat);
    if (repeat.body().canBeEmpty()) {
      // JavaScript rejects a round that matches nothing, and Java takes it.
      if (repeat.min() == 0 && repeat.max() == 1) {
        return repeat.lazy() ? "(?:|" + body + ")" : "(?:" + body + "|)";
      }
      throw new Refused(
          "A repeated part can match nothing, which the engine treats differently. Make it match"
              + " at least one character, as in (a+)* for (a*)*.");
    }
    boolean isAtom = repeat.body() instanceof Characters || repeat.body() instanceof Capture;
    return (isAtom ? body : "(?:" + body + ")") + quantifier(repeat) + (repeat.lazy() ? "?" : "");
  }

  private static String quantifier(Repeat repeat) {
    if (repeat.max() == Repeat.UNBOUNDED) {
      return repeat.min() == 0 ? "*" : repeat.min() == 1 ? "+" : "{" + repeat.min() + ",}";
    } else if (repeat.min() == repeat.max()) {
      return "{" + repeat.min() + "}";
    }
    return repeat.max() == 1 ? "?" : "{" + repeat.min() + "," + repeat.max() + "}";
  }

  private String literal(String regex) {
    String literal = "/" + (regex.isEmpty() ? "(?:)" : regex) + "/g";
    if (!hasBoundary) {
      return literal;
    }
    // Which letters make a word depends on the JDK. The guard keeps out those beyond U+FFFF.
    Pattern boundary = Pattern.compile("\\b");
    CodePointSet word =
        CodePointSet.where(
            c -> Character.isBmpCodePoint(c) && boundary.matcher(Character.toString(c)).find());
    return "$withBoundaries(" + literal + ", /" + word.toRegex() + "/)";
  }

  private String groups() {
    List<String> groups = new ArrayList<>();
    scriptGroups.forEach(
        (java, script) -> groups.add(doubtfulGroups.contains(java) ? "null" : script.toString()));
    return groups.toString();
  }

  private static String names(Map<String, Integer> groupsByName) {
    return groupsByName.entrySet().stream()
        .map(group -> "[" + Literals.string(group.getKey()) + ", " + group.getValue() + "]")
        .collect(joining(", ", "[", "]"));
  }

  /** Java miscounts pairs in lookbehinds and references, and joins marks to words. */
  private String guard() {
    List<String> guards = new ArrayList<>();
    if (stumblesOnPairs) {
      guards.add("[\\ud800-\\udfff]");
    }
    if (hasBoundary) {
      // Emoji, and marks on them, are no part of a word.
      CodePointSet marks =
          CodePointSet.where(c ->
              Character.isBmpCodePoint(c) && Character.getType(c) == Character.NON_SPACING_MARK);
      guards.add("(?<![\\u2190-\\u2bff\\udc00-\\udfff])" + marks.toRegex());
      guards.add("[\\ud800-\\ud83b\\ud83f-\\udbff]|\\ud83e[\\udff0-\\udfff]");
    }
    return guards.isEmpty() ? "null" : "/" + String.join("|", guards) + "/";
  }
}
