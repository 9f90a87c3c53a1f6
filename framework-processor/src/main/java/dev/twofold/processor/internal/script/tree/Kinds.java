package dev.twofold.processor.internal.script.tree;

import dev.twofold.processor.internal.shape.Container;

/** The kinds of collection that declared types stand for. */
public final class Kinds {
  private Kinds() {}

  /** Returns what a collection in an event is read as. A plain map keeps the order of its JSON. */
  public static Kind ofEvent(Container container) {
    return switch (container) {
      case ARRAY, LIST -> Kind.PLAIN;
      case LINKED_LIST -> Kind.LINKED_LIST;
      case DEQUE, ARRAY_DEQUE -> Kind.ARRAY_DEQUE;
      case SET, HASH_SET, HASH_MAP -> Kind.HASH;
      case MAP, LINKED_MAP, LINKED_SET -> Kind.LINKED;
      case SORTED_SET, SORTED_MAP, ENUM_SET, ENUM_MAP -> Kind.SORTED;
    };
  }
}
