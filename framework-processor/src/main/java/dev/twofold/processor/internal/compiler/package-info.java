/** What needs javac's trees. Other compilers never load these classes. */
@NullMarked
package dev.twofold.processor.internal.compiler;

import org.jspecify.annotations.NullMarked;
