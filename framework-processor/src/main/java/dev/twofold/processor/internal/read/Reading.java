package dev.twofold.processor.internal.read;

import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.model.ProjectionModel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was read from a projection's declaration.
 *
 * @param model null if the type cannot be a state; otherwise it has the methods that are sound
 * @param isUnresolved whether the declaration names something that does not exist, or not yet
 */
public record Reading(
    @Nullable ProjectionModel model, List<Problem> problems, boolean isUnresolved) {}
