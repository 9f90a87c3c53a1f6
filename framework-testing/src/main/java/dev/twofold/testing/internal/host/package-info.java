/** Runs a projection one event at a time: on the JVM, on GraalJS and on KurrentDB's engine. */
@NullMarked
package dev.twofold.testing.internal.host;

import org.jspecify.annotations.NullMarked;
