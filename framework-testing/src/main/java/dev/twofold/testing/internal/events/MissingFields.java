package dev.twofold.testing.internal.events;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.processor.internal.output.EventSchema;
import dev.twofold.processor.internal.output.EventSchema.Field;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.testing.internal.host.Documents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Finds the fields that handlers read but no event carried, and so read as null or zero. */
final class MissingFields {
  private static final int MAX_KEYS = 1000;

  private final EventSchema schema;
  private final Map<@Nullable String, EventSchema.Event> events = new HashMap<>();
  private final Map<Site, Sightings> sites = new LinkedHashMap<>();

  /** A type within the bodies, or within the metadata, of some events. */
  private record Site(String events, boolean inMetadata, EventSchema.Type type) {}

  /**
   * What the objects at a site had.
   *
   * @param path where the first of them was
   * @param missing the fields that none had
   * @param strays the keys that no handler reads
   */
  private record Sightings(String path, List<Field> missing, Set<String> strays) {}

  MissingFields(EventSchema schema) {
    this.schema = schema;
    schema.events().forEach(event -> events.put(event.type(), event));
  }

  void observe(SourceEvent event) {
    EventSchema.Event expected = events.getOrDefault(event.eventType(), events.get(null));
    if (expected != null) {
      String label = expected.type() == null ? "event" : expected.type() + " event";
      observe(label, false, expected.bodies(), event.bodyText());
      observe(label, true, expected.metadata(), event.metadataText());
    }
  }

  private void observe(
      String label, boolean inMetadata, List<EventSchema.Type> types, String json) {
    for (EventSchema.Type type : types) {
      Documents.tryParse(json.isEmpty() ? "{}" : json)
          .ifPresent(value -> visit(new Site(label, inMetadata, type), "", value));
    }
  }

  private void visit(Site site, String path, JsonNode value) {
    EventSchema.Type type = site.type();
    switch (type.kind()) {
      case LIST ->
          value.forEach(item -> visit(at(site, type.parts().getFirst()), path + "[]", item));
      case MAP -> value.forEach(item -> visit(at(site, type.parts().get(1)), path + "[]", item));
      case CHOICE -> {
        int chosen = type.labels().indexOf(value.path(type.name()).asText());
        if (chosen >= 0) {
          visit(at(site, type.parts().get(chosen)), path, value);
        }
      }
      case BEAN -> {
        if (value.isObject()) {
          visitBean(site, path.isEmpty() ? "" : path + ".", value);
        }
      }
      case SCALAR, ENUM, JSON -> {}
    }
  }

  private static Site at(Site site, EventSchema.Type type) {
    return new Site(site.events(), site.inMetadata(), type);
  }

  private void visitBean(Site site, String path, JsonNode object) {
    List<Field> fields = schema.bean(site.type()).fields().stream().filter(Field::read).toList();
    Sightings seen =
        sites.computeIfAbsent(
            site, _ -> new Sightings(path, new ArrayList<>(fields), new LinkedHashSet<>()));
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      Optional<Field> field =
          fields.stream().filter(each -> each.names().contains(member.getKey())).findFirst();
      if (field.isPresent()) {
        seen.missing().remove(field.get());
        visit(at(site, field.get().type()), path + field.get().name(), member.getValue());
      } else if (seen.strays().size() < MAX_KEYS) {
        seen.strays().add(member.getKey());
      }
    }
  }

  List<String> describe() {
    return sites.entrySet().stream()
        .flatMap(entry ->
            entry.getValue().missing().stream()
                .map(field -> describe(entry.getKey(), entry.getValue(), field)))
        .distinct()
        .toList();
  }

  private static String describe(Site site, Sightings seen, Field field) {
    return "A handler reads the %s '%s', but no %s has it.%s"
        .formatted(
            site.inMetadata() ? "metadata field" : "field",
            seen.path() + field.name(),
            site.events(),
            seen.strays().stream()
                .min(comparingInt(key -> distance(key, field.name())))
                .map(key -> " The nearest key is '" + seen.path() + key + "'.")
                .orElse(""));
  }

  private static int distance(String one, String other) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
  }
}
