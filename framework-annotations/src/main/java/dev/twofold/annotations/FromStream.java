package dev.twofold.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Makes a type a projection of the named streams, handled in log order. */
@Documented
@Retention(RetentionPolicy.CLASS)
@java.lang.annotation.Target(ElementType.TYPE)
public @interface FromStream {
  /**
   * Stream names. {@code $ce-x} is category {@code x}, and {@code $et-T} is every event of type
   * {@code T}.
   */
  String[] value();
}
