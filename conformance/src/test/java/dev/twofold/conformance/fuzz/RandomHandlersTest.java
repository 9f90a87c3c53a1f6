package dev.twofold.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.twofold.conformance.Checkout;
import dev.twofold.conformance.HandlerPack;
import dev.twofold.conformance.InstalledGaffer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Compares the JVM with KurrentDB's engine on random handlers. The properties {@code fuzz.handlers}
 * and {@code fuzz.seed} give their number and the first one's seed; {@code h17} has seed 17.
 */
class RandomHandlersTest {
  private static final int HANDLERS = Integer.getInteger("fuzz.handlers", 100);
  private static final long FIRST_SEED = Long.getLong("fuzz.seed", 0);
  private static final int PACK_SIZE = 50;
  private static final int PROGRESS_EVERY = 250;

  @Test
  void bothTargetsAgreeOnRandomHandlers() throws IOException {
    boolean withGraal = InstalledGaffer.find().isEmpty();
    FuzzReport report = new FuzzReport(Checkout.file("conformance/target/fuzz"));

    for (List<Long> seeds :
        Lists.partition(
            LongStream.range(FIRST_SEED, FIRST_SEED + HANDLERS).boxed().toList(), PACK_SIZE)) {
      List<HandlerPack.Member> handlers = seeds.stream().map(RandomHandlers::fromSeed).toList();
      Map<String, HandlerPack.Fate> fates =
          HandlerPack.run(RandomHandlers.COMMON, handlers, withGraal);
      for (HandlerPack.Member handler : handlers) {
        report.add(handler, fates.get(handler.type()));
      }
      if (report.total() % PROGRESS_EVERY == 0 && report.total() < HANDLERS) {
        System.out.printf("After %d:%n%s", report.total(), report);
      }
    }

    System.out.printf(
        "Of %d random handlers on the JVM and on %s:%n%s",
        HANDLERS, withGraal ? "GraalJS" : "gaffer", report);
    assertThat(report.problems()).isEmpty();
    assertThat(report.count(FuzzReport.Kind.AGREED))
        .as("handlers that ran to the end")
        .isGreaterThanOrEqualTo(HANDLERS / 2);
  }
}
