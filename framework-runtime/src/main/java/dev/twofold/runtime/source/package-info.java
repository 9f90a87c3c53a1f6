/** Where events come from, and the seam for adding a source. */
@NullMarked
package dev.twofold.runtime.source;

import org.jspecify.annotations.NullMarked;
