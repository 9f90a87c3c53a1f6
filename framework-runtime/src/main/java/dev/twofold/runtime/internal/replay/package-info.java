/** Folds a source's events into one generation of a projection. */
@NullMarked
package dev.twofold.runtime.internal.replay;

import org.jspecify.annotations.NullMarked;
