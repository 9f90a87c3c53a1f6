/** Writes the files that the processor generates. */
@NullMarked
package dev.twofold.processor.internal.output;

import org.jspecify.annotations.NullMarked;
