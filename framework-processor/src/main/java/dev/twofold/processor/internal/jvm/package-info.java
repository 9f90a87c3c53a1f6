/** Writes the Java class that runs a projection on the JVM. */
@NullMarked
package dev.twofold.processor.internal.jvm;

import org.jspecify.annotations.NullMarked;
