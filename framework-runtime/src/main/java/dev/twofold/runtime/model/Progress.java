package dev.twofold.runtime.model;

import java.time.Duration;
import java.util.Optional;

/**
 * How far a run has come, as of its last commit.
 *
 * @param rebuilding whether readers still see another generation
 * @param read how many events this run has read
 * @param handled how many of them reached a handler
 * @param fraction the part of the source that lies behind the position, from 0 to 1
 * @param remaining an estimate of the time to catch up, once there is one
 */
public record Progress(
    String projection,
    boolean rebuilding,
    Position position,
    long read,
    long handled,
    double fraction,
    Duration elapsed,
    Optional<Duration> remaining) {}
