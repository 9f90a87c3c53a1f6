package dev.twofold.testing.internal.generate;

import dev.twofold.processor.internal.output.EventSchema;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.Selection;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.testing.internal.events.EventLog;
import dev.twofold.testing.internal.events.Schemas;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;

/** Turns choices into events that a projection handles. */
public final class EventGenerator {
  private static final long LONGEST_PAUSE = Duration.ofDays(40).toSeconds();

  private final EventSchema schema;
  private final Recipe recipe;
  private final boolean deletes;
  private final List<String> streams;
  private final List<String> otherTypes = new ArrayList<>();

  /** Reads what a projection expects. */
  public EventGenerator(ProjectionDefinition<?> projection, Recipe recipe) {
    this.recipe = recipe;
    schema = Schemas.of(projection);
    deletes = projection.handlesDeleted();
    Selection source = Selection.of(projection.selector());
    streams = recipe.streams().isEmpty() ? streamsOf(source) : recipe.streams();
    otherTypes.addAll(source.types().isEmpty() ? List.of("Other") : new TreeSet<>(source.types()));
    schema.literals().stream().filter(text -> text.matches("\\p{Lu}\\w+")).forEach(otherTypes::add);
    otherTypes.removeAll(projection.handledTypes());
  }

  private static List<String> streamsOf(Selection source) {
    List<String> prefixes = new ArrayList<>(source.prefixes());
    if (source.all() || !source.types().isEmpty()) {
      prefixes.add("stream-");
    }
    return Stream.concat(
            source.streams().stream().sorted(),
            prefixes.stream().flatMap(prefix -> Stream.of(prefix + 1, prefix + 2, prefix + 3)))
        .toList();
  }

  /** Returns the choices of some random events. */
  public List<Choices> draw(Random random, int count) {
    List<Choices> drawn = Stream.generate(() -> Choices.drawnFrom(random)).limit(count).toList();
    // Making the events is what makes their choices.
    var _ = events(List.of(), drawn);
    return drawn;
  }

  /** Returns the given events, and then one for each of the choices. */
  public List<SourceEvent> events(List<SourceEvent> given, List<Choices> generated) {
    EventLog log = new EventLog(given);
    Instant time = given.isEmpty() ? SourceEvent.DEFAULT_CREATED : given.getLast().created();
    for (Choices choices : generated) {
      time = time.plusSeconds(choices.magnitude("created", LONGEST_PAUSE));
      log.append(entry(choices, time));
    }
    return log.events();
  }

  private EventLog.Entry entry(Choices choices, Instant time) {
    String stream = choices.among("stream", streams);
    if (schema.events().isEmpty() || (deletes && choices.oneIn("deleted", 10))) {
      return EventLog.Entry.deletion(stream, time);
    }
    EventSchema.Event event = choices.among("type", schema.events());
    String type = event.type();
    if (type == null) {
      type = otherTypes.isEmpty() ? "Unlisted" : choices.among("otherType", otherTypes);
    }
    Values values = new Values(schema, recipe, choices);
    boolean hasMetadata =
        !event.metadata().isEmpty() && !(recipe.edgeCases() && choices.oneIn("noMetadata", 6));
    return new EventLog.Entry(
        stream,
        type,
        new UUID(0, choices.below("id", Integer.MAX_VALUE)),
        time,
        values.document(event.bodies(), "body").toString(),
        hasMetadata ? values.document(event.metadata(), "metadata").toString() : "");
  }
}
