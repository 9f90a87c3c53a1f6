package dev.twofold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A named server and store from a configuration file, whose secrets come from variables. */
final class EnvironmentOptions implements Configurable {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

  /** What precedes and follows a variable that stands for a user name or a password. */
  private static final Pattern IN_PARAMETER = Pattern.compile("(?i).*(user|password)=[^&]*");

  private static final Pattern IN_USER_INFO = Pattern.compile("[^/?]*@.*");

  @Option(names = "--env", paramLabel = "NAME", description = "An environment of the config file.")
  @Nullable String name;

  UnaryOperator<@Nullable String> variables = System::getenv;

  private Optional<ConfigFile> config = Optional.empty();

  @Override
  public void configure(ConfigFile file, Task command) {
    config = Optional.of(file);
  }

  /** Returns an option's value if it was given, or else the chosen environment's. */
  @Nullable String or(@Nullable String given, String key) {
    if (given != null || name == null) {
      return given;
    }
    JsonNode value = config.orElseThrow().environment(name).path(key);
    return value.isMissingNode() ? null : expand(value.asText());
  }

  private String expand(String template) {
    return VARIABLE
        .matcher(template)
        .replaceAll(use -> {
          String value = variables.apply(use.group(1));
          if (value == null) {
            throw config
                .orElseThrow()
                .mistake(
                    "[env.%s] needs the variable %s, which is not set"
                        .formatted(name, use.group(1)));
          }
          String before = template.substring(0, use.start());
          boolean credential =
              IN_PARAMETER.matcher(before).matches()
                  || (before.contains("://")
                      && IN_USER_INFO.matcher(template.substring(use.end())).matches());
          return Matcher.quoteReplacement(
              credential ? URLEncoder.encode(value, UTF_8).replace("+", "%20") : value);
        });
  }
}
