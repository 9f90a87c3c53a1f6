package dev.twofold.runtime.internal.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class StateWriterTest {
  @Test
  void writesTheSameBytesInOnePassOrTwo() throws Exception {
    StateWriter writer = new StateWriter();
    for (int length : new int[] {0, 254, 255, (16 << 20) - 2, (16 << 20) - 1, 3}) {
      String text = "x".repeat(length);
      byte[] written = writer.write(text, (value, json) -> json.writeString(value));

      assertThat(Arrays.mismatch(written, ('"' + text + '"').getBytes(UTF_8))).isEqualTo(-1);
    }
  }
}
