package dev.twofold.testing.internal.generate;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * What a test asks of generated events, beyond their types.
 *
 * @param streams where they go; if empty, a few streams of the projection's source
 * @param values the only values that fields of these names get
 * @param edgeCases whether any field may be missing or null, and numbers reach their limits
 */
public record Recipe(List<String> streams, Map<String, List<JsonNode>> values, boolean edgeCases) {}
