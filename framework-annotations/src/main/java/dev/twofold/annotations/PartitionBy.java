package dev.twofold.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Keeps one state for each key that this static method returns: a string, a whole number, an enum,
 * or a record of those. {@code null} skips the event.
 *
 * <p>Write one method for each event class, or one whose body parameter fits them all: a shared
 * interface, {@link Json}, or none.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@java.lang.annotation.Target(ElementType.METHOD)
public @interface PartitionBy {}
