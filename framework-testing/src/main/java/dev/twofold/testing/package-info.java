/** Tests a projection on both targets. Start at {@link dev.twofold.testing.Scenario}. */
@NullMarked
package dev.twofold.testing;

import org.jspecify.annotations.NullMarked;
