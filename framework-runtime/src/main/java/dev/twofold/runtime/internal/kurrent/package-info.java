/** The KurrentDB source. */
@NullMarked
package dev.twofold.runtime.internal.kurrent;

import org.jspecify.annotations.NullMarked;
