/** Holds events against what a projection expects of them. */
@NullMarked
package dev.twofold.testing.internal.events;

import org.jspecify.annotations.NullMarked;
