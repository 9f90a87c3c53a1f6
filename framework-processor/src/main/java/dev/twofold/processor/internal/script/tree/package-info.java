/** Our own typed tree: Java with its sugar removed and every conversion spelled out. */
@NullMarked
package dev.twofold.processor.internal.script.tree;

import org.jspecify.annotations.NullMarked;
