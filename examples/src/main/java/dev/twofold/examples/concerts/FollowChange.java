package dev.twofold.examples.concerts;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * The body of both {@code ARTIST_FOLLOWED} and {@code ARTIST_UNFOLLOWED}.
 *
 * @param ts when it happened, in milliseconds since 1970
 */
public record FollowChange(
    @JsonProperty("user_id") String userId, @JsonProperty("artist_id") String artistId, long ts) {}
