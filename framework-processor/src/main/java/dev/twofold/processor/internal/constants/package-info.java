/** Turns the constant arguments of library calls, such as patterns, into JavaScript. */
@NullMarked
package dev.twofold.processor.internal.constants;

import org.jspecify.annotations.NullMarked;
