/** Moves emitted events from the outbox to their destination, once and in order. */
@NullMarked
package dev.twofold.runtime.internal.emit;

import org.jspecify.annotations.NullMarked;
