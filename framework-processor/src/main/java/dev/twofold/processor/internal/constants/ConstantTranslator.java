package dev.twofold.processor.internal.constants;

import java.util.List;

/** Does at compile time the part of a library call that depends only on constants. */
@FunctionalInterface
public interface ConstantTranslator {
  /**
   * Returns a JavaScript expression, which may name helpers.
   *
   * @param arguments strings, boxes and {@link JdkField}s
   */
  String translate(List<Object> arguments) throws Refused;
}
