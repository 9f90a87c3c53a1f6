package dev.twofold.processor.internal.model;

import dev.twofold.processor.internal.shape.ObjectShape;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/**
 * The state that all partitions share.
 *
 * @param init its {@code @Init} method; without one, the no-argument constructor
 */
public record SharedState(ObjectShape shape, @Nullable ExecutableElement init) {}
