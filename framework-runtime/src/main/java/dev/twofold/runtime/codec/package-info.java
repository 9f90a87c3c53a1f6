/** What generated code calls. Applications do not use these types. */
@NullMarked
package dev.twofold.runtime.codec;

import org.jspecify.annotations.NullMarked;
