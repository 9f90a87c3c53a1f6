package dev.twofold.runtime.internal.store;

import org.jspecify.annotations.Nullable;

/** A partition's state and result, as JSON in UTF-8. */
@SuppressWarnings("ArrayRecordComponent") // Rows are only carried, never compared.
public record StateRow(String partition, byte[] state, byte @Nullable [] result) {}
