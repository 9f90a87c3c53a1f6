package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.appendLines;
import static dev.twofold.runtime.Fixtures.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.runtime.model.Fault;
import dev.twofold.runtime.model.ParkedEvent;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.model.Role;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.spi.Partitioning;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded projections and logs, with faults in them. What a run leaves behind must be what one
 * thread leaves when it commits each event on its own.
 */
class DeterminismTest {
  private static final String NAME = "accounts";

  @TempDir Path folder;

  /** Everything that a user can see after a run. */
  private record Outcome(String output, Fault fault, Position position, List<ParkedEvent> parked) {}

  static LongStream seeds() {
    return LongStream.range(0, Integer.getInteger("twofold.rounds", 16));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noOutcomeDependsOnThreadsBatchesOrTheCache(long seed) {
    Random random = new Random(seed);
    Path file = folder.resolve("events.jsonl");
    appendLines(file, log(random, seed % 4 == 0 ? 0 : 1 + random.nextInt(6)));
    Accounts projection = new Accounts();
    projection.partitioning =
        List.of(Partitioning.NONE, Partitioning.BY_STREAM, Partitioning.BY_KEY)
            .get((int) (seed % 3));
    projection.results = random.nextBoolean();
    projection.shared = seed % 4 == 1;
    boolean parks = seed % 4 >= 2 && seed % 3 != 0;

    Outcome expected = run(projection, file, parks, Twofold.builder().threads(1).maxBatchSize(1));

    assertThat(expected.fault != null || !expected.parked.isEmpty()).isEqualTo(seed % 4 != 0);
    assertThat(run(projection, file, parks, Twofold.builder())).isEqualTo(expected);
    for (int round = 0; round < 3; round++) {
      Twofold.Builder builder =
          Twofold.builder()
              .threads(1 + random.nextInt(8))
              .maxBatchSize(2 + random.nextInt(8 << (4 * round)))
              .cacheSize(1 + random.nextInt(100_000));
      assertThat(run(projection, file, parks, builder)).isEqualTo(expected);
    }
  }

  /** Returns several batches' worth of events, of which some fail in the decoder or the handler. */
  private static List<SourceEvent> log(Random random, int faults) {
    List<SourceEvent> events = Fixtures.random(random.nextLong(), 5000, 1 + random.nextInt(400));
    events.replaceAll(event -> like(event, event.eventType(), keyed(event.bodyText(), random)));
    for (int i = 0; i < faults; i++) {
      int at = random.nextInt(events.size());
      events.set(
          at,
          random.nextBoolean()
              ? like(events.get(at), "Failed", keyed("{\"amount\":1}", random))
              : like(events.get(at), "Added", keyed("{\"amount\":\"many\"}", random)));
    }
    return events;
  }

  private static String keyed(String body, Random random) {
    return "{\"text\":\"key " + random.nextInt(200) + "\"," + body.substring(1);
  }

  private static SourceEvent like(SourceEvent event, String type, String body) {
    return SourceEvent.of(event.streamId(), type, event.sequenceNumber(), body);
  }

  private static Outcome run(
      Accounts projection, Path file, boolean parks, Twofold.Builder builder) {
    builder.projection(projection).eventFile(file);
    try (Twofold twofold = (parks ? builder.parkFailures(NAME) : builder).build()) {
      Fault fault = null;
      try {
        twofold.run();
      } catch (ProjectionFailedException e) {
        fault = e.fault();
      }
      return new Outcome(
          output(twofold, NAME),
          fault,
          Fixtures.status(twofold, Role.LIVE).position(),
          twofold.operations(NAME).parked(0, Integer.MAX_VALUE));
    }
  }
}
