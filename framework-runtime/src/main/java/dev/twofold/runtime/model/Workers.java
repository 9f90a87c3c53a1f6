package dev.twofold.runtime.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Who works on a generation that is read from a Kafka topic.
 *
 * @param oneActiveBecause why one worker does it all while the others stand by, if that is so
 * @param partitions the topic partitions that each worker took last, by its process id and host
 */
public record Workers(Optional<String> oneActiveBecause, Map<String, List<Integer>> partitions) {}
