/** Reads and validates a projection's annotations and signatures. */
@NullMarked
package dev.twofold.processor.internal.read;

import org.jspecify.annotations.NullMarked;
