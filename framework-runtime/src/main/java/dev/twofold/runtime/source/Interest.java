package dev.twofold.runtime.source;

import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.runtime.spi.Selector;
import java.util.List;
import java.util.Set;

/** Which events some projections need, so that a source can leave out the others. */
public record Interest(List<Need> needs) {
  /** Everything in the streams whose names do not start with {@code $}, and their deletions. */
  public static final Interest ALL =
      new Interest(List.of(new Need(Selector.all(), Set.of(), true, true)));

  /**
   * What one projection needs.
   *
   * @param types the event types that have a handler
   * @param anyType whether the other types have one too
   * @param deletions whether deletions of the selected streams are handled
   */
  public record Need(Selector selector, Set<String> types, boolean anyType, boolean deletions) {}

  /** Returns what these projections need. */
  public static Interest of(List<? extends ProjectionDefinition<?>> projections) {
    return new Interest(
        projections.stream()
            .map(p -> new Need(p.selector(), p.handledTypes(), p.handlesAny(), p.handlesDeleted()))
            .toList());
  }
}
