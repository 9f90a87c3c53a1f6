package dev.twofold.examples.concerts;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.PartitionBy;
import dev.twofold.annotations.Table;
import dev.twofold.annotations.When;

/** Keeps a row for each artist whom a user follows now. */
@FromCategory("user")
@Table("user_following")
public class UserFollowing {
  /** The key, whose components are the table's key columns. */
  public record Follow(String userId, String artistId) {}

  private long followedAt;

  @PartitionBy
  static Follow key(FollowChange change) {
    return new Follow(change.userId(), change.artistId());
  }

  @When("ARTIST_FOLLOWED")
  void followed(FollowChange change) {
    followedAt = change.ts();
  }

  @When("ARTIST_UNFOLLOWED")
  void unfollowed(Context event) {
    event.remove();
  }

  public long followedAt() {
    return followedAt;
  }
}
