package dev.twofold.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Publishes each changed result as an event. */
@Documented
@Retention(RetentionPolicy.CLASS)
@java.lang.annotation.Target(ElementType.TYPE)
public @interface OutputState {
  /** The stream of results. The default is {@code $projections-NAME-result}. */
  String stream() default "";
}
