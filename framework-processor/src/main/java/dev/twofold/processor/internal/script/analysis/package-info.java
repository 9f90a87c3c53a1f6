/** Follows objects through a program, to find what could differ between the targets. */
@NullMarked
package dev.twofold.processor.internal.script.analysis;

import org.jspecify.annotations.NullMarked;
