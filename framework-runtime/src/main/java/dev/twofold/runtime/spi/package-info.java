/** The seam between the runtime and generated code. Applications do not implement these types. */
@NullMarked
package dev.twofold.runtime.spi;

import org.jspecify.annotations.NullMarked;
