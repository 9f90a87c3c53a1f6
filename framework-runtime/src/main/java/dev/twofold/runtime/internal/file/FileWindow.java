package dev.twofold.runtime.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.twofold.runtime.internal.json.JsonScanner;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** A moving part of a JSON file, in UTF-8 however it was saved, and padded for the scanner. */
final class FileWindow implements Closeable {
  /** It fits into a processor's own cache. */
  static final int USUAL_SIZE = 1 << 18;

  private final Path file;
  private final SeekableByteChannel channel;
  private final long size;
  private final InputStream input;
  private byte[] bytes;
  private int length;
  private long passed;
  private boolean isLast;

  FileWindow(Path file, int capacity) throws IOException {
    this.file = file;
    bytes = new byte[capacity + JsonScanner.PADDING];
    channel = Files.newByteChannel(file);
    size = channel.size();
    input = asUtf8(channel);
  }

  /** Jackson reads UTF-16 and UTF-32 through a reader, but bodies are cut out as bytes. */
  private static InputStream asUtf8(SeekableByteChannel channel) throws IOException {
    InputStream saved = Channels.newInputStream(channel);
    JsonParser probe = new JsonFactory().createParser(saved);
    if (probe.getInputSource() instanceof Reader text) {
      return ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
    }
    channel.position(0);
    return saved;
  }

  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  /** Returns whether the file ends where the window does. */
  boolean isLast() {
    return isLast;
  }

  /** Moves the byte at an index to the front and reads on, growing if there is no room. */
  void slide(int from) throws IOException {
    int capacity = bytes.length - JsonScanner.PADDING;
    length -= from;
    passed += from;
    System.arraycopy(bytes, from, bytes, 0, length);
    if (length == capacity) {
      capacity *= 2;
      bytes = Arrays.copyOf(bytes, capacity + JsonScanner.PADDING);
    }
    for (int count = 0; length < capacity && !isLast; length += Math.max(0, count)) {
      // A channel keeps a native buffer as large as its largest read.
      count = input.read(bytes, length, Math.min(USUAL_SIZE, capacity - length));
      isLast = count < 0;
    }
    Arrays.fill(bytes, length, length + JsonScanner.PADDING, (byte) 0);
  }

  /** Returns roughly what part of the file lies before an index. */
  double fraction(int at) throws IOException {
    double read = (double) channel.position() / Math.max(1, size);
    return Math.min(1, read * (passed + at) / Math.max(1, passed + length));
  }

  /** Returns the line of the byte at an index. It reads the file again, as only errors need it. */
  long line(int at) throws IOException {
    try (SeekableByteChannel again = Files.newByteChannel(file)) {
      InputStream before =
          BoundedInputStream.builder().setInputStream(asUtf8(again)).setMaxCount(passed + at).get();
      byte[] some = new byte[USUAL_SIZE];
      long line = 1;
      byte previous = 0;
      for (int count; (count = before.read(some)) >= 0; ) {
        for (int i = 0; i < count; previous = some[i++]) {
          line += some[i] == '\r' || (some[i] == '\n' && previous != '\r') ? 1 : 0;
        }
      }
      return line;
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
