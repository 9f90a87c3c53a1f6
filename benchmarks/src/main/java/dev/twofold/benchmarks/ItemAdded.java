package dev.twofold.benchmarks;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;

/** The fields of the event that the fold needs. Both sides skip the others. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record ItemAdded(String sku, int quantity, long priceCents) {}
