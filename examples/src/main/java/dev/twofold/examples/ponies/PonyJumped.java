package dev.twofold.examples.ponies;

/** A pony cleared a fence. */
public record PonyJumped(String pony, int height, int distance) {}
