package dev.twofold.runtime.internal.http;

import dev.twofold.runtime.internal.monitor.Gauges;
import dev.twofold.runtime.internal.store.Store;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.net.URL;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What the server shows of an instance.
 *
 * @param started the projections that it has run, which the store may not hold yet
 */
public record Shown(
    Store store,
    Function<String, Optional<ProjectionDefinition<?>>> definitions,
    Supplier<Set<String>> started,
    Function<String, Gauges> gauges) {
  Optional<URL> script(String projection) {
    return definitions
        .apply(projection)
        .map(known -> known.stateType().getClassLoader().getResource(known.scriptResource()));
  }
}
