package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.When;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

@FromCategory("gantry")
public class TollDailyBuckets {
  private final Map<LocalDate, Integer> perDay = new HashMap<>();
  private LocalDate latestDay;

  @When("VehiclePassed")
  void passed(Context context) {
    OffsetDateTime time = context.created().atOffset(ZoneOffset.UTC);
    LocalDate day = time.toLocalDate();
    context.linkTo("tollday-" + day);
    context.linkTo(String.format(Locale.ROOT, "tollhour-%sT%02d", day, time.getHour()));
    perDay.merge(day, 1, Integer::sum);
    if (latestDay == null || day.isAfter(latestDay)) {
      latestDay = day;
    }
  }
}
