package dev.twofold.examples.concerts;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.LocalDate;

/**
 * A show was announced, or announced again with other details.
 *
 * @param ts when it happened, in milliseconds since 1970
 */
public record ShowAnnounced(
    @JsonProperty("show_id") String showId,
    @JsonProperty("artist_id") String artistId,
    String title,
    String venue,
    LocalDate date,
    long ts) {}
