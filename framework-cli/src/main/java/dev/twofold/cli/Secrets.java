package dev.twofold.cli;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The credentials among a command's arguments, which no message may repeat. */
record Secrets(List<String> texts) {
  private static final Pattern CREDENTIAL =
      Pattern.compile("(?is)://(.*@)|(?:password|pwd|secret|token)=([^&;]+)");

  static Secrets in(String[] arguments) {
    return new Secrets(
        Stream.of(arguments)
            .flatMap(argument -> CREDENTIAL.matcher(argument).results())
            .map(MatchResult::group)
            .toList());
  }

  String hide(String message) {
    String hidden = message;
    for (String text : texts) {
      hidden =
          hidden.replace(
              text,
              text.startsWith("://") ? "://***@" : text.substring(0, text.indexOf('=')) + "=***");
    }
    return hidden;
  }
}
