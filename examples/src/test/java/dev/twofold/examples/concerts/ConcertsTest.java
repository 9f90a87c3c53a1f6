package dev.twofold.examples.concerts;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.examples.concerts.UserFollowing.Follow;
import dev.twofold.testing.Scenario;
import dev.twofold.testing.TestEvent;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ConcertsTest {
  @Test
  void unfollowingRemovesTheRow() {
    Scenario.of(UserFollowing.class)
        .givenFile(Path.of("fixtures/concerts.json"))
        .run()
        .hasState(new Follow("user-2", "pearl-jam"), "{\"followedAt\": 3000}")
        .hasNoState(new Follow("user-1", "night-owls"))
        .hasRows(
            "select artist_id from user_following where user_id = 'user-1'",
            "{\"artist_id\": \"pearl-jam\"}");
  }

  @Test
  void aBodyThatTwoTypesShareNeedsItsType() {
    Scenario<UserFollowing> following = Scenario.of(UserFollowing.class);
    FollowChange change = new FollowChange("user-1", "pearl-jam", 1);

    following
        .given(TestEvent.of("user-1", "ARTIST_FOLLOWED", change))
        .given(TestEvent.of("user-1", "ARTIST_UNFOLLOWED", change))
        .run()
        .hasStates("{}");
    assertThatThrownBy(() -> following.given("user-1", change))
        .hasMessageContaining("ARTIST_FOLLOWED and of ARTIST_UNFOLLOWED");
  }

  @Test
  void bothTargetsAgreeOnAnyAnnouncements() {
    Scenario.of(ArtistShowDirectory.class).generated().withEdgeCases().runs(10).check();
  }
}
