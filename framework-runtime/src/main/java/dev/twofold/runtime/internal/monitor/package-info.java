/** Measures what an operator watches: lag, rows and their history. */
@NullMarked
package dev.twofold.runtime.internal.monitor;

import org.jspecify.annotations.NullMarked;
