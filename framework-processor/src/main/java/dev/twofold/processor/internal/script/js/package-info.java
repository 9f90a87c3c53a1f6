/** JavaScript text. Nothing here knows a rule of Java. */
@NullMarked
package dev.twofold.processor.internal.script.js;

import org.jspecify.annotations.NullMarked;
