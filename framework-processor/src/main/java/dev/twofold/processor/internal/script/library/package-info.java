/** The table of supported JDK calls, and the JavaScript helpers that its rows use. */
@NullMarked
package dev.twofold.processor.internal.script.library;

import org.jspecify.annotations.NullMarked;
