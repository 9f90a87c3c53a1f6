/** The processor's machinery, which is no part of its API. */
@NullMarked
package dev.twofold.processor.internal;

import org.jspecify.annotations.NullMarked;
