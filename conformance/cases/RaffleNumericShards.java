package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.PartitionBy;
import dev.twofold.annotations.When;
import java.util.HashMap;
import java.util.Map;

@FromCategory("raffle")
public class RaffleNumericShards {
  private static final int SHARDS = 4;

  record TicketsBought(int count) {}

  private final Map<Integer, Integer> tickets = new HashMap<>();
  private int total;

  @PartitionBy
  static Integer shard(Context context) {
    Integer number = raffleNumber(context);
    return number == null ? null : number % SHARDS;
  }

  @When
  void on(TicketsBought event, Context context) {
    tickets.merge(raffleNumber(context), event.count(), Integer::sum);
    total += event.count();
  }

  @When("RaffleVoided")
  void voided(Context context) {
    Integer sold = tickets.remove(raffleNumber(context));
    if (sold != null) {
      total -= sold;
    }
  }

  private static Integer raffleNumber(Context context) {
    String piece = context.streamId().split("-", -1)[1];
    return piece.matches("[0-9]{1,9}") ? Integer.valueOf(piece) : null;
  }
}
