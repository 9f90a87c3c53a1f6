package dev.twofold.processor.internal.constants;

import static java.lang.Character.MAX_CODE_POINT;
import static java.lang.Character.MAX_HIGH_SURROGATE;
import static java.lang.Character.MAX_LOW_SURROGATE;
import static java.lang.Character.MIN_HIGH_SURROGATE;
import static java.lang.Character.MIN_LOW_SURROGATE;
import static java.lang.Character.MIN_SUPPLEMENTARY_CODE_POINT;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A set of code points, spelled out as a regular expression over UTF-16 units. The members come
 * from the compiling JDK, because the engine's Unicode tables and classes differ from Java's.
 */
final class CodePointSet {
  private static final int LOW_SURROGATES = 1024;
  private static final String SYNTAX = "^$.*+?()[]{}|/";
  private static final int PAST_THE_LAST_SPACE = 0x3001;
  private static final Pattern NAMES_ANY = Pattern.compile("[^\\x00-\\u3000]|\\\\[pPxuN]");
  private static final Map<String, CodePointSet> MATCHED = new ConcurrentHashMap<>();

  private final BitSet members;

  private CodePointSet(BitSet members) {
    this.members = members;
  }

  /** Returns what a pattern for one character matches. */
  static CodePointSet matching(Pattern atom) {
    return MATCHED.computeIfAbsent(atom.flags() + " " + atom, key -> probe(atom));
  }

  /** Unless an atom can name them, it treats all the code points past the last space alike. */
  private static CodePointSet probe(Pattern atom) {
    boolean unicode =
        (atom.flags() & Pattern.UNICODE_CASE) != 0 || NAMES_ANY.matcher(atom.pattern()).find();
    int last = unicode ? MAX_CODE_POINT : PAST_THE_LAST_SPACE;
    Matcher matcher = atom.matcher("");
    BitSet members = new BitSet();
    for (int codePoint = 0; codePoint <= last; codePoint++) {
      members.set(codePoint, matcher.reset(Character.toString(codePoint)).matches());
    }
    members.set(last, MAX_CODE_POINT + 1, members.get(last));
    return new CodePointSet(members);
  }

  static CodePointSet where(IntPredicate test) {
    BitSet members = new BitSet();
    for (int codePoint = 0; codePoint <= MAX_CODE_POINT; codePoint++) {
      if (test.test(codePoint)) {
        members.set(codePoint);
      }
    }
    return new CodePointSet(members);
  }

  /** Whether a member is written with a surrogate. */
  boolean hasSurrogates() {
    return members.length() > MIN_SUPPLEMENTARY_CODE_POINT
        || !members.get(MIN_HIGH_SURROGATE, MAX_LOW_SURROGATE + 1).isEmpty();
  }

  Optional<Character> onlyCharacter() {
    return members.cardinality() == 1 && !hasSurrogates()
        ? Optional.of((char) members.nextSetBit(0))
        : Optional.empty();
  }

  /** A regular expression literal that tells whether a text starts with a member. */
  String toTester() {
    return "/^" + toRegex() + "/";
  }

  /** One atom that matches one member, and never half of a pair from its start. */
  String toRegex() {
    BitSet units = members.get(0, MIN_SUPPLEMENTARY_CODE_POINT);
    BitSet loneHighs = new BitSet();
    units.stream().filter(unit -> Character.isHighSurrogate((char) unit)).forEach(loneHighs::set);
    units.clear(MIN_HIGH_SURROGATE, MAX_HIGH_SURROGATE + 1);

    List<String> choices = new ArrayList<>();
    if (!units.isEmpty()) {
      choices.add(unitClass(units, 0));
    }
    highsByLows()
        .forEach(
            (lows, highs) -> choices.add(unitClass(highs, 0) + unitClass(lows, MIN_LOW_SURROGATE)));
    if (!loneHighs.isEmpty()) {
      choices.add(unitClass(loneHighs, 0) + "(?![\\udc00-\\udfff])");
    }
    if (choices.isEmpty()) {
      return "(?:(?!))";
    }
    return choices.size() == 1 && !units.isEmpty()
        ? choices.get(0)
        : "(?:" + String.join("|", choices) + ")";
  }

  private Map<BitSet, BitSet> highsByLows() {
    Map<BitSet, BitSet> highsByLows = new LinkedHashMap<>();
    for (int first = MIN_SUPPLEMENTARY_CODE_POINT;
        first < members.length();
        first += LOW_SURROGATES) {
      BitSet lows = members.get(first, first + LOW_SURROGATES);
      if (!lows.isEmpty()) {
        highsByLows.computeIfAbsent(lows, key -> new BitSet()).set(Character.highSurrogate(first));
      }
    }
    return highsByLows;
  }

  private static String unitClass(BitSet units, int base) {
    if (units.cardinality() == 1) {
      return unit(base + units.nextSetBit(0));
    }
    StringBuilder ranges = new StringBuilder("[");
    for (int first = units.nextSetBit(0); first >= 0; ) {
      int last = units.nextClearBit(first) - 1;
      ranges.append(unit(base + first));
      if (last > first) {
        ranges.append(last > first + 1 ? "-" : "").append(unit(base + last));
      }
      first = units.nextSetBit(last + 1);
    }
    return ranges.append(']').toString();
  }

  /** One UTF-16 unit, as it is written both inside and outside a class. */
  static String unit(int unit) {
    if (unit == '-' || SYNTAX.indexOf(unit) >= 0) {
      return "\\" + (char) unit;
    }
    boolean plain = unit >= ' ' && unit <= '~' && unit != '\\';
    return plain ? String.valueOf((char) unit) : Literals.unicodeEscape((char) unit);
  }
}
