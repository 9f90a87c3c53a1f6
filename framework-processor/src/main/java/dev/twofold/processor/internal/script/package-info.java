/** Translates a projection's Java bodies to JavaScript. */
@NullMarked
package dev.twofold.processor.internal.script;

import org.jspecify.annotations.NullMarked;
