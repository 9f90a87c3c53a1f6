package dev.twofold.processor.internal.script.tree;

/** What decides the order of a collection. */
public enum Kind {
  /** Positions: a list, an array or a stream. Also what has too few elements for an order. */
  PLAIN,
  HASH,
  LINKED,
  SORTED,
  LINKED_LIST,
  ARRAY_DEQUE
}
