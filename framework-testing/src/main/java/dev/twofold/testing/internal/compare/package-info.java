/** Finds the first event and field where hosts differ. */
@NullMarked
package dev.twofold.testing.internal.compare;

import org.jspecify.annotations.NullMarked;
