/** What a projection's annotations and signatures say. */
@NullMarked
package dev.twofold.processor.internal.model;

import org.jspecify.annotations.NullMarked;
