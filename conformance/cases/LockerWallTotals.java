package cases;

import dev.twofold.annotations.FromStream;
import dev.twofold.annotations.When;

@FromStream("lockerwall")
public class LockerWallTotals {
  record ParcelStored(int grams, String courier) {}

  record ParcelCollected() {}

  private int occupied;
  private int peak;
  private long totalGrams;
  private String lastCourier;

  @When
  void on(ParcelStored parcel) {
    occupied++;
    peak = Math.max(peak, occupied);
    totalGrams += parcel.grams();
    if (parcel.courier() != null) {
      lastCourier = parcel.courier();
    }
  }

  @When
  void on(ParcelCollected parcel) {
    if (occupied > 0) {
      occupied--;
    }
  }
}
