package dev.twofold.runtime.codec;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks what a user's method returns as a state. */
public final class States {
  private States() {}

  /** Returns the state, which must not be null. */
  public static <S> S returned(@Nullable S state, String method) {
    if (state == null) {
      throw new IllegalStateException(
          method + " returned null as the state. To drop a partition, call Context.remove()");
    }
    return state;
  }

  /** Refuses a record's component that its constructor would change on each reload. */
  public static void unchanged(String field, @Nullable Object stored, @Nullable Object reloaded) {
    if (!Objects.equals(stored, reloaded)) {
      throw new BadValue(
              "is "
                  + stored
                  + ", but its record's constructor would make it "
                  + reloaded
                  + " on a reload. Move that logic to a static factory method")
          .in(field);
    }
  }
}
