package dev.twofold.processor.internal.constants;

/** A static field of the JDK as a constant argument, such as {@code java.util.Locale.ROOT}. */
public record JdkField(String owner, String name) {}
