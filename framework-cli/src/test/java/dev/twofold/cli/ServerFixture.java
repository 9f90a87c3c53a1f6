package dev.twofold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.twofold.runtime.standin.KurrentStandIn;
import dev.twofold.testing.internal.host.Documents;
import io.kurrent.dbclient.EventDataBuilder;
import io.kurrent.dbclient.KurrentDBClient;
import io.kurrent.dbclient.KurrentDBConnectionString;
import io.kurrent.dbclient.ReadStreamOptions;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The server of one test: the one that {@code KURRENTDB_URL} names, or else the stand-in. Tests
 * reach it only through the official client, under names of their own.
 */
final class ServerFixture implements AfterEachCallback {
  private static final String REAL = System.getenv("KURRENTDB_URL");

  /** Makes this test's names differ from those of earlier runs. */
  final String tag = "t" + UUID.randomUUID().toString().substring(0, 8);

  private final KurrentStandIn standIn =
      REAL == null ? new KurrentStandIn(GraalScripts::load) : null;
  final String url = REAL == null ? standIn.connectionString() : REAL;
  final KurrentDBClient client =
      KurrentDBClient.create(KurrentDBConnectionString.parseOrThrow(url));

  /** Skips the test on a real server, which cannot be told to fail. */
  KurrentStandIn standIn() {
    assumeTrue(standIn != null, "It needs the stand-in");
    return standIn;
  }

  void append(String stream, String type, String body) {
    client.appendToStream(stream, EventDataBuilder.json(type, body.getBytes(UTF_8)).build()).join();
  }

  List<String> bodies(String stream) {
    return client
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
        Stream.concat(Stream.of(arguments), Stream.of("--kurrentdb", url)).toArray());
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

  @Override
  public void afterEach(ExtensionContext context) {
    client.shutdown().join();
    if (standIn != null) {
      standIn.close();
    }
  }
}
