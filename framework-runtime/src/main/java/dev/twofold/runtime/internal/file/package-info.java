/** Reads event files. */
@NullMarked
package dev.twofold.runtime.internal.file;

import org.jspecify.annotations.NullMarked;
