/** The {@code twofold} command. Only {@link dev.twofold.cli.Main} is for use from outside. */
@NullMarked
package dev.twofold.cli;

import org.jspecify.annotations.NullMarked;
