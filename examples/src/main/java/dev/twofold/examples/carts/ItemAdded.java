package dev.twofold.examples.carts;

import org.jspecify.annotations.Nullable;

/**
 * An item was put into a cart.
 *
 * @param description also read from {@code Description}, as .NET programs write it
 */
public record ItemAdded(@Nullable String description) {}
