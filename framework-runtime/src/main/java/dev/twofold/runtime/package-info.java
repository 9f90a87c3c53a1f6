/** Runs projections on the JVM. Start at {@link dev.twofold.runtime.Twofold}. */
@NullMarked
package dev.twofold.runtime;

import org.jspecify.annotations.NullMarked;
