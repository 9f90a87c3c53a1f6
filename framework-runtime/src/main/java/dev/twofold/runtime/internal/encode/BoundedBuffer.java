package dev.twofold.runtime.internal.encode;

import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.Supplier;

/** Counts bytes up to a limit, and keeps them for as long as they fit its room. */
public final class BoundedBuffer extends OutputStream {
  private final int limit;
  private final int room;
  private final Supplier<RuntimeException> refusal;
  private byte[] bytes;
  private int size;

  /**
   * Creates an empty buffer.
   *
   * @param expected how many bytes are allocated at once
   * @param refusal gives what is thrown past the limit
   */
  public BoundedBuffer(int expected, int room, int limit, Supplier<RuntimeException> refusal) {
    this.limit = limit;
    this.room = room;
    this.refusal = refusal;
    bytes = new byte[expected];
  }

  @Override
  public void write(byte[] more, int start, int length) {
    if (length > limit - size) {
      throw refusal.get();
    }
    int end = size + length;
    if (end <= room) {
      if (end > bytes.length) {
        bytes = Arrays.copyOf(bytes, Math.clamp(2L * bytes.length, end, room));
      }
      System.arraycopy(more, start, bytes, size, length);
    }
    size = end;
  }

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  int size() {
    return size;
  }

  /** Returns what was written, which must fit the room. */
  byte[] copy() {
    return Arrays.copyOf(bytes, size);
  }

  /** As {@link #copy}, for a buffer that is not used again. */
  public byte[] finish() {
    return size == bytes.length ? bytes : copy();
  }

  void clear() {
    size = 0;
  }
}
