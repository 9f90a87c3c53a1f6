package dev.twofold.runtime.model;

import java.util.Map;
import java.util.Optional;

/**
 * One generation of a projection, as it is stored.
 *
 * @param running whether some process is writing it
 * @param fraction the part of the source that lay behind the position at its commit, from 0 to 1
 * @param rows how many partitions it has
 * @param handled how many events of each type it has handled
 * @param parked how many events are parked
 * @param fault the event that stopped it
 */
public record Status(
    String projection,
    long generation,
    Role role,
    String fingerprint,
    boolean running,
    Position position,
    double fraction,
    long rows,
    Map<String, Long> handled,
    long parked,
    Optional<Fault> fault) {}
