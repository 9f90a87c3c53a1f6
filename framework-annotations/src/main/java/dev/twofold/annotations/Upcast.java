package dev.twofold.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Marks a static method that turns an old event into a current one, which then goes to the handler
 * of its class, or to a further such method. Beside the old body it may take a {@link Context} and
 * the {@link Metadata}.
 *
 * <p>It may run more than once for an event, so it cannot emit, link or remove.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@java.lang.annotation.Target(ElementType.METHOD)
public @interface Upcast {
  /** The stored event types. The default is the simple name of the body parameter's class. */
  String[] value() default {};
}
