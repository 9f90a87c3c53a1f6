package dev.twofold.cli;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The credentials among a command's arguments, which no message may repeat. */
record Secrets(List<MatchResult> found) {
  private static final String NAME = "(?:password|pwd|secret|token|jaas\\.config|store\\.key)";

  /** The longest first. What a pattern's group matches is no secret, and stays. */
  private static final List<Pattern> CREDENTIALS =
      Stream.of(
              "(" + NAME + "\\s*[=:]).+",
              "(" + NAME + "=)[^&;]+",
              "(?<=://)().*@",
              "()[^/=:]*:(?!.*//).*@")
          .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL))
          .toList();

  static Secrets in(String[] arguments) {
    return new Secrets(
        CREDENTIALS.stream()
            .flatMap(kind -> Stream.of(arguments).flatMap(text -> kind.matcher(text).results()))
            .toList());
  }

  String hide(String message) {
    String hidden = message;
    for (MatchResult secret : found) {
      hidden =
          hidden.replace(
              secret.group(), secret.group(1).isEmpty() ? "***@" : secret.group(1) + "***");
    }
    return hidden;
  }
}
