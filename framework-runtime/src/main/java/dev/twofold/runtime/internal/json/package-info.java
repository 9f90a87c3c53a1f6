/** Fast reading and writing of many small JSON values. */
@NullMarked
package dev.twofold.runtime.internal.json;

import org.jspecify.annotations.NullMarked;
