package dev.twofold.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Adds an index to a {@link Table}: on a field, for its column; on the projection, for the named
 * columns.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@java.lang.annotation.Target({ElementType.TYPE, ElementType.FIELD})
@Repeatable(Index.List.class)
public @interface Index {
  /** The columns in order, by their own names or their fields'. A field needs none. */
  String[] value() default {};

  /** Holds several indexes. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @java.lang.annotation.Target({ElementType.TYPE, ElementType.FIELD})
  @interface List {
    /** The indexes. */
    Index[] value();
  }
}
