package dev.twofold.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A project's {@code twofold.toml}. The paths in it start from its own directory. */
record ConfigFile(Path file, JsonNode settings) {
  static final String NAME = "twofold.toml";

  private static final List<String> KEYS = List.of("source", "classpath", "fixtures", "env");
  private static final Pattern PASTED = Pattern.compile("^```|[\\u00A0\\u200B\\u2018-\\u201F]");
  private static final Pattern FIXTURE_NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]*");

  /** Reads the given file, or else the working directory's if there is one. */
  static ConfigFile find(@Nullable Path given) throws IOException {
    Path file = Objects.requireNonNullElse(given, Path.of(NAME));
    return given == null && !Files.exists(file)
        ? new ConfigFile(file, MissingNode.getInstance())
        : parse(file, TextFile.read(file));
  }

  static ConfigFile parse(Path file, String text) {
    List<String> lines = text.lines().toList();
    JsonNode settings;
    try {
      settings = new TomlMapper().readTree(String.join("\n", lines));
    } catch (JsonProcessingException e) {
      // Neither the line nor the cause is shown, since they may hold a password.
      int number = e.getLocation().getLineNr();
      throw new TwofoldException(
          "%s:%s: this is not TOML: %s%s"
              .formatted(
                  file,
                  number,
                  e.getOriginalMessage(),
                  pasted(number > 0 && number <= lines.size() ? lines.get(number - 1) : "")));
    }
    ConfigFile config = new ConfigFile(file, settings);
    for (String key : keys(settings)) {
      if (!KEYS.contains(key)) {
        throw config.mistake(
            "there is no setting " + key + ". There are: " + String.join(", ", KEYS));
      }
    }
    return config;
  }

  /** Names a character that copying from a page has likely brought in. */
  private static String pasted(String line) {
    return PASTED
        .matcher(line)
        .results()
        .findFirst()
        .map(match -> Character.getName(match.group().charAt(0)).toLowerCase(Locale.ROOT))
        .map(name -> ". The line has a " + name.replace("grave accent", "Markdown code fence"))
        .orElse("");
  }

  Optional<Path> source() {
    return settings.path("source").asOptional().map(value -> path("source", value));
  }

  List<Path> classPath() {
    JsonNode value = settings.path("classpath");
    return (value.isArray() ? value.valueStream() : value.asOptional().stream())
        .map(entry -> path("classpath", entry))
        .toList();
  }

  /** Returns the event files by name. */
  Map<String, Path> fixtures() {
    JsonNode table = settings.path("fixtures");
    if (!table.isObject() && !table.isMissingNode()) {
      throw mistake("[fixtures] must be a table, with lines such as name = \"events.json\"");
    }
    Map<String, Path> fixtures = new LinkedHashMap<>();
    for (String name : keys(table)) {
      if (name.equals("source") || name.equals("classpath")) {
        throw mistake(name + " must come before [fixtures]");
      }
      if (!FIXTURE_NAME.matcher(name).matches()) {
        throw mistake("a fixture's name has letters, digits, - and _, unlike \"" + name + "\"");
      }
      fixtures.put(name, path("fixtures." + name, table.get(name)));
    }
    return fixtures;
  }

  Path fixture(String name) {
    Path events = fixtures().get(name);
    if (events == null) {
      throw lacks("fixture " + name, List.copyOf(fixtures().keySet()));
    }
    return events;
  }

  /** Returns an environment's {@code kurrentdb} and {@code db}, with their variables unexpanded. */
  JsonNode environment(String name) {
    JsonNode environment = settings.path("env").path(name);
    if (!environment.isObject()) {
      throw lacks("[env." + name + "]", keys(settings.path("env")));
    }
    for (String key : keys(environment)) {
      if (!Set.of("kurrentdb", "db").contains(key) || !environment.get(key).isTextual()) {
        throw mistake("[env.%s] takes the strings kurrentdb and db, not %s".formatted(name, key));
      }
      if (environment.get(key).asText().isBlank()) {
        throw mistake("%s is empty in [env.%s]".formatted(key, name));
      }
    }
    return environment;
  }

  TwofoldException mistake(String problem) {
    return new TwofoldException(file + ": " + problem);
  }

  private TwofoldException lacks(String wanted, List<String> known) {
    return new TwofoldException(
        settings.isMissingNode()
            ? "%s does not exist, so there is no %s".formatted(file, wanted)
            : "%s has no %s. It has: %s".formatted(file, wanted, known.isEmpty() ? "none" : known));
  }

  private Path path(String key, JsonNode value) {
    if (!value.isTextual() || value.asText().chars().anyMatch(Character::isISOControl)) {
      throw mistake(key + " must be a path in quotes, with / between its parts");
    }
    return file.resolveSibling(value.asText());
  }

  private static List<String> keys(JsonNode table) {
    return table.propertyStream().map(Map.Entry::getKey).toList();
  }
}
