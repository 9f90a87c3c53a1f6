package dev.twofold.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Handles an event type.
 *
 * <p>Parameters are optional and come in any order: the body (a record, a class or {@link Json}), a
 * {@link Context}, the {@link Metadata} and the {@link Shared} state. The method changes the state,
 * or returns the next one.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@java.lang.annotation.Target(ElementType.METHOD)
public @interface When {
  /** The event types. The default is the simple name of the body parameter's class. */
  String[] value() default {};
}
