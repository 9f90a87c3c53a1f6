/** Writes JSON up to a limit, and needs little memory to refuse what is past it. */
@NullMarked
package dev.twofold.runtime.internal.encode;

import org.jspecify.annotations.NullMarked;
