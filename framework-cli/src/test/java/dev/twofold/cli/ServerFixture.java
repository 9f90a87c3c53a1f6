package dev.twofold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.runtime.standin.KurrentStandIn;
import dev.twofold.runtime.standin.TestServer;
import dev.twofold.testing.internal.host.Documents;
import io.kurrent.dbclient.ReadStreamOptions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** A test's server, with the command line pointed at it. */
final class ServerFixture extends TestServer {
  ServerFixture() {
    super(() -> new KurrentStandIn(GraalScripts::load));
  }

  List<String> bodies(String stream) {
    return client()
        .readStream(stream, ReadStreamOptions.get().fromStart())
        .join()
        .getEvents()
        .stream()
        .map(event -> new String(event.getOriginalEvent().getEventData(), UTF_8))
        .toList();
  }

  /** Runs a command against this server. */
  Cli twofold(Object... arguments) {
    return Cli.twofold(
        Stream.concat(Stream.of(arguments), Stream.of("--kurrentdb", url())).toArray());
  }

  /** A real server handles events some time after it says that a script runs. */
  void awaitState(String expected, Object... nameAndPartition) {
    Object[] command = Stream.concat(Stream.of("state"), Stream.of(nameAndPartition)).toArray();
    Awaitility.await()
        .atMost(Duration.ofSeconds(30))
        .pollDelay(Duration.ZERO)
        .untilAsserted(
            () -> assertThat(twofold(command).json()).isEqualTo(Documents.parse(expected)));
  }
}
