package dev.twofold.processor.internal.script.tree;

import com.sun.source.util.TreePath;

/**
 * Where a node came from.
 *
 * @param place the file and line, as a script names them in a fault
 */
public record Position(TreePath path, String place) {}
