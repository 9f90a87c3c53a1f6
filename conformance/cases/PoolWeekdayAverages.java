package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromAll;
import dev.twofold.annotations.TransformBy;
import dev.twofold.annotations.When;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

@FromAll
public class PoolWeekdayAverages {
  private static final int DAYS = 7;

  record SwimSessionClosed(OffsetDateTime startedAt, int swimmers) {}

  private final int[] swimmers = new int[DAYS];
  private final int[] sessions = new int[DAYS];

  @When
  void on(SwimSessionClosed session, Context context) {
    Instant start =
        session.startedAt() == null ? context.created() : session.startedAt().toInstant();
    int day = start.atOffset(ZoneOffset.UTC).getDayOfWeek().ordinal();
    swimmers[day] += session.swimmers();
    sessions[day]++;
  }

  @TransformBy
  List<Integer> averages() {
    return IntStream.range(0, DAYS)
        .mapToObj(
            day ->
                sessions[day] == 0 ? 0 : (int) Math.round((double) swimmers[day] / sessions[day]))
        .toList();
  }
}
