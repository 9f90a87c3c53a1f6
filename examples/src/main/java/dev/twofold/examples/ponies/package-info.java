/** The smallest projection: one stream, one counter. */
@NullMarked
package dev.twofold.examples.ponies;

import org.jspecify.annotations.NullMarked;
