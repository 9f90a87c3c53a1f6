/** Writes our tree as JavaScript that keeps Java's rules and avoids the engine's bugs. */
@NullMarked
package dev.twofold.processor.internal.script.backend;

import org.jspecify.annotations.NullMarked;
