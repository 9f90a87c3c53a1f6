package cases;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromStream;
import dev.twofold.annotations.Metadata;
import dev.twofold.annotations.PartitionBy;
import dev.twofold.annotations.When;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

@FromStream({"rail_desk", "hotel_desk", "pay_desk"})
public class TripBookingByCorrelation {
  record Trace(@JsonProperty("$correlationId") String correlationId) {}

  record SeatHeld(String seat) {}

  record RoomHeld(String room) {}

  record MoneyTaken(long cents) {}

  record TripConfirmed(String seat, String room, long paidCents) {}

  private String seat;
  private String room;
  private long paidCents;
  private final List<String> steps = new ArrayList<>();
  private boolean confirmed;

  @PartitionBy
  static String trip(@Metadata Trace trace) {
    String id = trace == null ? null : trace.correlationId();
    return id == null || id.isEmpty() ? null : id;
  }

  @When
  void on(SeatHeld event, Context context) {
    seat = event.seat();
    advance(context);
  }

  @When
  void on(RoomHeld event, Context context) {
    room = event.room();
    advance(context);
  }

  @When
  void on(MoneyTaken event, Context context) {
    paidCents += event.cents();
    advance(context);
  }

  private void advance(Context context) {
    steps.add(context.eventType());
    if (!confirmed && seat != null && room != null && paidCents > 0) {
      confirmed = true;
      context.emit(
          "trip-" + context.partition(),
          "TripConfirmed",
          new TripConfirmed(seat, room, paidCents),
          Map.of("$correlationId", context.partition(), "completedBy", context.streamId()));
    }
  }
}
