/** The annotation processor that generates each projection's script and JVM handler. */
@NullMarked
package dev.twofold.processor;

import org.jspecify.annotations.NullMarked;
