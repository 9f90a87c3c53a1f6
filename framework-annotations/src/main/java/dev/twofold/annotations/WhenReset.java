package dev.twofold.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Marks the method that clears the tables which a projection's handlers write. It takes Jdbi's
 * {@code Handle}. It runs before every replay from the start, the first included, so it may also
 * create those tables.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@java.lang.annotation.Target(ElementType.METHOD)
public @interface WhenReset {}
