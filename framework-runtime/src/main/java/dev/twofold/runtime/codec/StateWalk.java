package dev.twofold.runtime.codec;

import dev.twofold.annotations.Json;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Visits each collection and object in a state, with the slot that it lies in. */
final class StateWalk {
  private static final int MAX_DEPTH = 1000;

  private StateWalk() {}

  static void walk(Object state, BiConsumer<String, Object> visitor) {
    walk("", state, visitor, 0);
  }

  private static void walk(
      String slot, @Nullable Object value, BiConsumer<String, Object> visitor, int depth) {
    if (value == null || value instanceof Json || Scalars.find(value.getClass()) != null) {
      return;
    }
    if (depth > MAX_DEPTH) {
      throw new IllegalStateException("The state contains itself, or nests too deeply, at " + slot);
    }
    if (value instanceof Optional<?> optional) {
      walk(slot + "/0", optional.orElse(null), visitor, depth);
      return;
    }
    visitor.accept(slot, value);
    if (value instanceof Collection<?> collection) {
      walkAll(slot + "/0", collection, visitor, depth);
    } else if (value instanceof Object[] array) {
      walkAll(slot + "/0", Arrays.asList(array), visitor, depth);
    } else if (value instanceof Map<?, ?> map) {
      walkAll(slot + "/1", map.values(), visitor, depth);
    } else if (!value.getClass().isArray() && !Bean.isPlatform(value.getClass())) {
      for (Bean.Written member : Bean.of(value.getClass()).written()) {
        walk(member.slot(), member.get(value), visitor, depth + 1);
      }
    }
  }

  private static void walkAll(
      String slot, Collection<?> values, BiConsumer<String, Object> visitor, int depth) {
    for (Object value : values) {
      walk(slot, value, visitor, depth + 1);
    }
  }
}
