/** Retrying that an interrupt can stop. */
@NullMarked
package dev.twofold.runtime.internal.retry;

import org.jspecify.annotations.NullMarked;
