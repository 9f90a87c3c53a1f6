package dev.twofold.spring;

import dev.twofold.runtime.Twofold;

/** A bean that sets what has no property, such as a listener. It runs after the properties. */
@FunctionalInterface
public interface TwofoldCustomizer {
  /** Changes the builder. */
  void customize(Twofold.Builder builder);
}
