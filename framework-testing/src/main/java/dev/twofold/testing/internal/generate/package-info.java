/** Generates events from the types that handlers take, and shrinks them. */
@NullMarked
package dev.twofold.testing.internal.generate;

import org.jspecify.annotations.NullMarked;
