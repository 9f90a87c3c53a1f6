/** The catalogue of compile errors, and their reporting. */
@NullMarked
package dev.twofold.processor.internal.diagnostic;

import org.jspecify.annotations.NullMarked;
