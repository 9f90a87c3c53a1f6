package cases;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromStream;
import dev.twofold.annotations.Metadata;
import dev.twofold.annotations.When;
import java.util.List;
import java.util.Optional;

@FromStream("donors_private")
public class DonorPublicFeed {
  private static final String FEED = "donors_public";
  private static final long MAJOR_GIFT_CENTS = 100_000;

  record Trace(@JsonProperty("$correlationId") String correlationId) {}

  record FeedMetadata(String schema, @JsonProperty("$correlationId") String correlationId) {
    static FeedMetadata following(Trace trace) {
      return new FeedMetadata("2", trace == null ? null : trace.correlationId());
    }
  }

  record Name(String given, String family) {
    String abbreviated() {
      return family == null || family.isEmpty() ? given : given + " " + family.charAt(0) + ".";
    }
  }

  record Address(String town) {}

  record Donor(String id, Name name, Address address, boolean anonymous) {}

  record DonorEnrolled(Envelope envelope) {
    record Envelope(Donor donor) {}
  }

  record Gift(long cents, List<String> funds) {}

  record GiftReceived(Envelope envelope) {
    record Envelope(String donorId, Gift gift) {}
  }

  record DonorJoined(String id, String display, String town) {}

  record DonorReference(String id) {}

  record PublicGift(DonorReference donor, String size, List<String> funds) {}

  @When
  void on(DonorEnrolled event, @Metadata Trace trace, Context context) {
    Donor donor = event.envelope().donor();
    String town = Optional.ofNullable(donor.address()).map(Address::town).orElse(null);
    DonorJoined joined =
        donor.anonymous()
            ? new DonorJoined(donor.id(), "Anonymous", null)
            : new DonorJoined(donor.id(), donor.name().abbreviated(), town);
    context.emit(FEED, "DonorJoined", joined, FeedMetadata.following(trace));
  }

  @When
  void on(GiftReceived event, @Metadata Trace trace, Context context) {
    Gift gift = event.envelope().gift();
    var published =
        new PublicGift(
            new DonorReference(event.envelope().donorId()),
            gift.cents() >= MAJOR_GIFT_CENTS ? "major" : "regular",
            gift.funds() == null ? List.of() : gift.funds());
    context.emit(FEED, context.eventType(), published, FeedMetadata.following(trace));
  }
}
