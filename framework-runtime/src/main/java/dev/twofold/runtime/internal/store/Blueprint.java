package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.runtime.spi.TableSchema;
import org.jspecify.annotations.Nullable;

/** What a generation is built from: a projection's logic and its table. */
public record Blueprint(String projection, String fingerprint, @Nullable TableSchema table) {
  public static Blueprint of(ProjectionDefinition<?> definition) {
    return new Blueprint(definition.name(), definition.fingerprint(), definition.table());
  }
}
