package dev.twofold.processor.internal.read;

import dev.twofold.annotations.Engine;
import dev.twofold.annotations.FromAll;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.FromStream;
import dev.twofold.annotations.OutputState;
import dev.twofold.annotations.Projection;
import dev.twofold.annotations.Target;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.model.ServerVersion;
import dev.twofold.processor.internal.model.Source;
import dev.twofold.processor.internal.shape.Annotations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** What the annotations on a projection's type say. */
public record Settings(
    String name,
    Engine engine,
    Set<Target> targets,
    ServerVersion server,
    Source source,
    @Nullable String outputStream) {

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");
  private static final Pattern WORD_BREAK =
      Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_");
  private static final Pattern VERSION = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})(\\.\\d+)?");
  private static final ServerVersion DEFAULT_SERVER = new ServerVersion(26, 1);

  static Settings read(Checks checks, TypeElement type) {
    Optional<AnnotationMirror> options = Annotations.find(type, Projection.class.getName());
    String name =
        options
            .flatMap(it -> Annotations.text(it, "name"))
            .orElseGet(() -> defaultName(type.getSimpleName()));
    if (!NAME.matcher(name).matches()) {
      checks.report(type, Message.BAD_NAME, name);
    }
    Projection written = type.getAnnotation(Projection.class);
    Set<Target> targets = EnumSet.allOf(Target.class);
    if (written != null) {
      targets.retainAll(List.of(written.targets()));
    }
    if (targets.isEmpty()) {
      checks.report(type, Message.NO_TARGET, type.getSimpleName());
    }
    OutputState output = type.getAnnotation(OutputState.class);
    return new Settings(
        name,
        written == null ? Engine.V1 : written.engine(),
        Collections.unmodifiableSet(targets),
        written == null ? DEFAULT_SERVER : server(checks, type, written.server()),
        source(checks, type),
        output == null ? null : output.stream());
  }

  /** Returns the name of a projection that is given none. */
  public static String defaultName(CharSequence className) {
    return words(className, "-");
  }

  /** Returns a Java name in lower case, with a separator between its words. */
  static String words(CharSequence name, String separator) {
    return WORD_BREAK.matcher(name).replaceAll(separator).toLowerCase(Locale.ROOT);
  }

  private static ServerVersion server(Checks checks, TypeElement type, String text) {
    Matcher parts = VERSION.matcher(text);
    if (parts.matches()) {
      var version =
          new ServerVersion(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
      // Earlier servers have another JavaScript engine.
      if (version.isAtLeast(24, 10)) {
        return version;
      }
    }
    checks.report(type, Message.BAD_SERVER, text);
    return DEFAULT_SERVER;
  }

  private static Source source(Checks checks, TypeElement type) {
    List<Source> sources = new ArrayList<>();
    if (type.getAnnotation(FromAll.class) != null) {
      sources.add(new Source(Source.Kind.ALL, List.of()));
    }
    FromStream streams = type.getAnnotation(FromStream.class);
    if (streams != null) {
      List<String> names = names(checks, type, "@FromStream", streams.value());
      names.forEach(name -> checkStream(checks, type, name));
      sources.add(new Source(Source.Kind.STREAMS, names));
    }
    FromCategory categories = type.getAnnotation(FromCategory.class);
    if (categories != null) {
      List<String> names = names(checks, type, "@FromCategory", categories.value());
      names.forEach(name -> checkCategory(checks, type, name));
      sources.add(new Source(Source.Kind.CATEGORIES, names));
    }
    if (sources.size() > 1) {
      checks.report(type, Message.SEVERAL_SOURCES, type.getSimpleName());
    }
    return sources.getFirst();
  }

  private static List<String> names(
      Checks checks, TypeElement type, String annotation, String[] names) {
    if (names.length == 0 || Stream.of(names).anyMatch(String::isBlank)) {
      checks.report(type, Message.EMPTY_SOURCE, annotation);
    }
    return Stream.of(names).distinct().toList();
  }

  private static void checkStream(Checks checks, TypeElement type, String name) {
    if (name.matches("(?s)\\$ce-.+")) {
      checkCategory(checks, type, name.substring("$ce-".length()));
    } else if (name.startsWith("$") && !name.matches("(?s)\\$et-[^$].*")) {
      checks.report(type, Message.SYSTEM_SOURCE, name);
    }
  }

  private static void checkCategory(Checks checks, TypeElement type, String name) {
    if (name.startsWith("$")) {
      checks.report(type, Message.SYSTEM_SOURCE, name);
    } else if (name.contains("-")) {
      checks.report(type, Message.CATEGORY_WITH_DASH, name, name.substring(0, name.indexOf('-')));
    }
  }
}
