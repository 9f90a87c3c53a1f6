package dev.twofold.processor.internal.constants;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/** The compiling JDK's case mappings, in the form that the helpers in {@code case.js} read. */
final class CaseTables {
  /** Every {@code step}th code point from {@code first} to {@code last} moves by {@code shift}. */
  private record Run(int first, int last, int step, int shift) {
    boolean continuesWith(int codePoint, int codePointShift) {
      int gap = codePoint - last;
      return shift == codePointShift && (first == last ? gap <= 2 : gap == step);
    }

    @Override
    public String toString() {
      return "[" + first + "," + last + "," + step + "," + shift + "]";
    }
  }

  private CaseTables() {}

  static String upperCase() {
    return table(Character::toUpperCase, text -> text.toUpperCase(Locale.ROOT));
  }

  static String lowerCase() {
    return table(Character::toLowerCase, text -> text.toLowerCase(Locale.ROOT));
  }

  /** Maps alike the characters that {@link String#equalsIgnoreCase} takes as equal. */
  static String foldedCase() {
    IntUnaryOperator fold = codePoint -> Character.toLowerCase(Character.toUpperCase(codePoint));
    return table(fold, text -> Character.toString(fold.applyAsInt(text.charAt(0))));
  }

  private static String table(IntUnaryOperator ofCharacter, UnaryOperator<String> ofText) {
    List<Run> runs = new ArrayList<>();
    StringJoiner expansions = new StringJoiner(",", "{", "}");
    for (int codePoint = 0; codePoint <= Character.MAX_CODE_POINT; codePoint++) {
      int mapped = ofCharacter.applyAsInt(codePoint);
      if (mapped != codePoint) {
        add(runs, codePoint, mapped - codePoint);
      }
      if (Character.isBmpCodePoint(codePoint)) {
        String text = ofText.apply(Character.toString(codePoint));
        if (!text.equals(Character.toString(mapped))) {
          expansions.add(codePoint + ":" + Literals.string(text));
        }
      }
    }
    return runs.stream()
        .map(Run::toString)
        .collect(joining(",", "{ runs: [", "], expansions: " + expansions + " }"));
  }

  private static void add(List<Run> runs, int codePoint, int shift) {
    int end = runs.size() - 1;
    if (end >= 0 && runs.get(end).continuesWith(codePoint, shift)) {
      Run run = runs.get(end);
      runs.set(end, new Run(run.first(), codePoint, codePoint - run.last(), shift));
    } else {
      runs.add(new Run(codePoint, codePoint, 1, shift));
    }
  }
}
