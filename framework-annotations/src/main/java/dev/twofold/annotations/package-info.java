/** The annotations and handler types that a projection is written with. */
@NullMarked
package dev.twofold.annotations;

import org.jspecify.annotations.NullMarked;
