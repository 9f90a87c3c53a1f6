/** Where emitted events go once their batch has committed. */
@NullMarked
package dev.twofold.runtime.emit;

import org.jspecify.annotations.NullMarked;
