package dev.twofold.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Stores the read model as a table with one row for each partition: key columns from the
 * partition's key, then a typed snake_case column for each field. Nested values are JSON.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@java.lang.annotation.Target(ElementType.TYPE)
public @interface Table {
  /** The name of the table. */
  String value();

  /**
   * The names of the key columns. The default is {@code stream_id} with {@link ForEachStream},
   * {@code id} with {@link PartitionBy}, and the names of its components where the key is a record.
   */
  String[] key() default {};
}
