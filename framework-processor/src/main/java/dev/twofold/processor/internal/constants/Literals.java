package dev.twofold.processor.internal.constants;

import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.stream.Stream;

/** Writes users' text so that neither JavaScript nor a table's template reads it as syntax. */
final class Literals {
  private static final String SYNTAX = "\"`\\${}@";

  private Literals() {}

  static String string(String text) {
    return '"' + escape(text) + '"';
  }

  static String strings(Stream<String> texts) {
    return texts.map(Literals::string).collect(joining(", ", "[", "]"));
  }

  /** The inside of a string literal or a template literal. */
  static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean plain = c >= ' ' && c <= '~' && SYNTAX.indexOf(c) < 0;
      escaped.append(plain ? String.valueOf(c) : unicodeEscape(c));
    }
    return escaped.toString();
  }

  static String unicodeEscape(char c) {
    return "\\u" + HexFormat.of().toHexDigits(c);
  }
}
