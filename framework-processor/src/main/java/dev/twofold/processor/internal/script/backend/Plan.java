package dev.twofold.processor.internal.script.backend;

import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.model.ProjectionModel.Partitioning;
import dev.twofold.processor.internal.model.Source;
import java.util.List;

/**
 * How a projection is put to the engine, given what the engine's own selectors get wrong.
 *
 * @param filtersSource whether the script reads all streams and picks its own
 * @param usesAny whether one {@code $any} handler takes every event, as it cannot stand beside
 *     others
 * @param keysByFunction whether {@code partitionBy} is used, which can also skip an event
 * @param startsLazily whether a partition starts as removed, and its first handler creates it
 */
public record Plan(
    boolean filtersSource, boolean usesAny, boolean keysByFunction, boolean startsLazily) {

  /**
   * Chooses how a script selects and keys its events.
   *
   * @param readsCreated whether events must come from {@code fromAll}, as a link has its own time
   */
  public static Plan of(ProjectionModel model, boolean readsCreated, boolean removes) {
    Source source = model.source();
    boolean handlesDeletions = model.deleted() != null;
    boolean allowsForEach =
        source.kind() == Source.Kind.ALL
            || (source.kind() == Source.Kind.CATEGORIES && source.names().size() == 1);
    boolean filtersSource =
        source.kind() != Source.Kind.ALL
            && (readsCreated || (handlesDeletions && !allowsForEach) || overlaps(source));
    boolean usesAny = readsCreated || filtersSource || model.any() != null;
    boolean keysByFunction =
        model.partitioning() == Partitioning.BY_KEY
            || (model.partitioning() == Partitioning.BY_STREAM
                && !handlesDeletions
                && (usesAny || !allowsForEach));
    boolean startsForNothing =
        usesAny && !keysByFunction && (handlesDeletions || filtersSource || model.any() == null);
    return new Plan(
        filtersSource,
        usesAny,
        keysByFunction,
        removes || startsForNothing || model.created() != null);
  }

  /** Returns whether the script takes every event of every stream. */
  public boolean readsEverything(ProjectionModel model) {
    return usesAny && (filtersSource || model.source().kind() == Source.Kind.ALL);
  }

  /** The engine would deliver an event once for each of the streams that show it. */
  private static boolean overlaps(Source source) {
    List<String> names = source.names();
    boolean mixesTypes = names.stream().map(name -> name.startsWith("$et-")).distinct().count() > 1;
    return source.kind() == Source.Kind.STREAMS
        && (mixesTypes
            || names.stream()
                .anyMatch(name -> names.contains("$ce-" + name.replaceFirst("-.*", ""))));
  }
}
