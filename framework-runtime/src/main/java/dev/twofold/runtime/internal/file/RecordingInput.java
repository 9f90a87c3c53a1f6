package dev.twofold.runtime.internal.file;

import dev.twofold.runtime.internal.json.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Keeps the bytes of the event being parsed, so that its body can be cut out as it was written. */
final class RecordingInput extends InputStream {
  private final InputStream source;
  private byte[] kept = new byte[1 << 16];
  private int length;
  private long start;
  private long needed;

  RecordingInput(InputStream source) {
    this.source = source;
  }

  /** Lets go of everything before an offset. */
  void keepFrom(long offset) {
    needed = offset;
  }

  byte[] slice(long from, long to) {
    return Arrays.copyOfRange(kept, (int) (from - start), (int) (to - start));
  }

  @Override
  public int read(byte[] buffer, int offset, int room) throws IOException {
    int count = source.read(buffer, offset, room);
    if (count > 0) {
      makeRoom(count);
      System.arraycopy(buffer, offset, kept, length, count);
      length += count;
    }
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  private void makeRoom(int count) throws IOException {
    if (start + length - needed > JsonText.MAX_LENGTH) {
      throw new IOException(
          "The event is larger than the limit of " + (JsonText.MAX_LENGTH >> 20) + " MiB");
    }
    if (length + count > kept.length) {
      int dropped = (int) (needed - start);
      length -= dropped;
      start = needed;
      byte[] target =
          length + count > kept.length / 2
              ? new byte[Math.min(2 * (length + count), JsonText.MAX_LENGTH + 2 * count)]
              : kept;
      System.arraycopy(kept, dropped, target, 0, length);
      kept = target;
    }
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
