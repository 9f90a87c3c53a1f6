/** Compiles Java sources in this process, and loads their projections. */
@NullMarked
package dev.twofold.testing.internal.compile;

import org.jspecify.annotations.NullMarked;
