package dev.twofold.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Runs when a partition's stream is deleted, softly or for good. It needs {@link ForEachStream}.
 * The state is kept unless the method calls {@link Context#remove()}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@java.lang.annotation.Target(ElementType.METHOD)
public @interface WhenDeleted {}
