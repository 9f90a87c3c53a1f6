/** Decides which generation a process writes, and when readers switch to it. */
@NullMarked
package dev.twofold.runtime.internal.lifecycle;

import org.jspecify.annotations.NullMarked;
