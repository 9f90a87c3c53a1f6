/** How Java types look in JSON. Both writers follow these shapes. */
@NullMarked
package dev.twofold.processor.internal.shape;

import org.jspecify.annotations.NullMarked;
