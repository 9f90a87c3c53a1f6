/** Lowers javac's trees to ours, on demand, starting from a projection's handlers. */
@NullMarked
package dev.twofold.processor.internal.script.frontend;

import org.jspecify.annotations.NullMarked;
