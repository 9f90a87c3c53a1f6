package dev.twofold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A named server and store from a configuration file, whose secrets come from variables. */
final class EnvironmentOptions {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

  /** What precedes and follows a variable that stands for a user name or a password. */
  private static final Pattern IN_PARAMETER = Pattern.compile("(?i).*(user|password)=[^&]*");

  private static final Pattern IN_USER_INFO = Pattern.compile("[^/?]*@.*");

  @Option(names = "--env", paramLabel = "NAME", description = "An environment of the config file.")
  @Nullable String name;

  @Option(names = "--config", paramLabel = "FILE", description = "Default: twofold.toml.")
  Path file = Path.of("twofold.toml");

  UnaryOperator<@Nullable String> variables = System::getenv;

  /** Returns an option's value if it was given, or else the chosen environment's. */
  @Nullable String or(@Nullable String given, String key) throws IOException {
    if (given != null || name == null) {
      return given;
    }
    JsonNode value = read(name).path(key);
    return value.isMissingNode() ? null : expand(value.asText());
  }

  private JsonNode read(String environment) throws IOException {
    JsonNode all;
    try {
      all =
          new TomlMapper().readTree(Files.readString(file).replaceFirst("^\uFEFF", "")).path("env");
    } catch (JsonProcessingException e) {
      throw new TwofoldException(
          file + ":" + e.getLocation().getLineNr() + ": " + e.getOriginalMessage());
    } catch (CharacterCodingException e) {
      throw new TwofoldException(file + " is not UTF-8", e);
    }
    if (!all.path(environment).isObject()) {
      throw new TwofoldException(
          "%s has no [env.%s]. It has: %s"
              .formatted(file, environment, all.propertyStream().map(Map.Entry::getKey).toList()));
    }
    for (Map.Entry<String, JsonNode> setting : all.get(environment).properties()) {
      if (!Set.of("kurrentdb", "db").contains(setting.getKey())
          || !setting.getValue().isTextual()) {
        throw new TwofoldException(
            "%s: [env.%s] takes the strings kurrentdb and db, not %s"
                .formatted(file, environment, setting.getKey()));
      }
    }
    return all.get(environment);
  }

  private String expand(String template) {
    return VARIABLE
        .matcher(template)
        .replaceAll(
            use -> {
              String value = variables.apply(use.group(1));
              if (value == null) {
                throw new TwofoldException(
                    "%s: [env.%s] needs the variable %s, which is not set"
                        .formatted(file, name, use.group(1)));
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
