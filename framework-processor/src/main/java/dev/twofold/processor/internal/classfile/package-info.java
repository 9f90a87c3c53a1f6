/** Reads the class files that a projection is compiled against. */
@NullMarked
package dev.twofold.processor.internal.classfile;

import org.jspecify.annotations.NullMarked;
