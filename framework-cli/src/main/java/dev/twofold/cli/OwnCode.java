package dev.twofold.cli;

import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells the user's code from ours and from the JDK's. */
final class OwnCode {
  private OwnCode() {}

  /** Returns the innermost of a projection's lines in a stack, such as {@code Cart.java:12}. */
  static Optional<String> line(StackTraceElement[] stack, ProjectionDefinition<?> projection) {
    String loader = projection.stateType().getClassLoader().getName();
    return Stream.of(stack)
        .filter(frame -> loader != null && loader.equals(frame.getClassLoaderName()))
        .filter(frame -> !frame.getClassName().contains("Twofold_"))
        .findFirst()
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber());
  }
}
