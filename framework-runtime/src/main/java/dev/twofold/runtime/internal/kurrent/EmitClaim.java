package dev.twofold.runtime.internal.kurrent;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kurrent.dbclient.EventDataBuilder;
import io.kurrent.dbclient.ReadStreamOptions;
import io.kurrent.dbclient.StreamState;
import java.util.List;

/**
 * The note by which a JVM tells later deployments that it writes a projection's streams. It is a
 * stream's metadata, which any user may write and no projection handles.
 */
final class EmitClaim {
  private EmitClaim() {}

  static boolean exists(ClientSession session, String projection)
      throws Lost, InterruptedException {
    return session
        .read(stream(projection), ReadStreamOptions.get().backwards().fromEnd().maxCount(1))
        .stream()
        .anyMatch(note -> Records.json(note.getEventData()).path("jvmEmits").asBoolean());
  }

  static void set(ClientSession session, String projection, boolean claimed)
      throws Lost, InterruptedException {
    if (exists(session, projection) != claimed) {
      byte[] note = ("{\"jvmEmits\":" + claimed + "}").getBytes(UTF_8);
      session.append(
          stream(projection),
          StreamState.any(),
          List.of(EventDataBuilder.json("$metadata", note).build()));
    }
  }

  private static String stream(String projection) {
    return "$$twofold-" + projection;
  }
}
