package dev.twofold.examples.concerts;

import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.Index;
import dev.twofold.annotations.Init;
import dev.twofold.annotations.PartitionBy;
import dev.twofold.annotations.Table;
import dev.twofold.annotations.When;
import java.time.LocalDate;

/** Keeps a row for each show, as it was last announced. */
@FromCategory("artist")
@Table(value = "artist_show_directory", key = "show_id")
public record ArtistShowDirectory(
    @Index String artistId, String title, String venue, LocalDate date, long createdAt) {

  @Init
  static ArtistShowDirectory unannounced() {
    return new ArtistShowDirectory("", "", "", LocalDate.EPOCH, 0);
  }

  @PartitionBy
  static String showId(ShowAnnounced show) {
    return show.showId();
  }

  @When("SHOW_ANNOUNCED")
  ArtistShowDirectory on(ShowAnnounced show) {
    long firstAnnounced = createdAt == 0 ? show.ts() : createdAt;
    return new ArtistShowDirectory(
        show.artistId(), show.title(), show.venue(), show.date(), firstAnnounced);
  }
}
