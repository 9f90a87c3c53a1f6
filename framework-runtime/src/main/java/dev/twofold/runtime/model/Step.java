package dev.twofold.runtime.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one handled event did. The states and the result are JSON.
 *
 * @param state null if the partition was removed
 * @param shared null unless the projection has shared state
 * @param result null unless the projection has results and the partition remains
 */
public record Step(
    String projection,
    Position position,
    SourceEvent event,
    String partition,
    @Nullable String state,
    @Nullable String shared,
    @Nullable String result,
    List<EmittedEvent> emitted,
    List<String> logs) {}
