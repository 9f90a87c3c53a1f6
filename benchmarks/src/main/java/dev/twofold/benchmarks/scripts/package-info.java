/** The speed of generated scripts on KurrentDB's engine. */
@NullMarked
package dev.twofold.benchmarks.scripts;

import org.jspecify.annotations.NullMarked;
