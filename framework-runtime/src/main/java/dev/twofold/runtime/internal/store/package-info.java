/** The seam between replay and storage, and the store in memory. */
@NullMarked
package dev.twofold.runtime.internal.store;

import org.jspecify.annotations.NullMarked;
