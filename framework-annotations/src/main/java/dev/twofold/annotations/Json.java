package dev.twofold.annotations;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable JSON value, for events whose shape is not known in advance.
 *
 * <p>Navigation never fails: a step that leads nowhere gives a value for which {@link #isNull()}
 * holds. Typed reads follow the rules of typed events: a missing or null value is {@code null},
 * {@code 0} or {@code false}, {@code "5"} reads as 5, and a value that does not fit is a fault.
 */
public interface Json {
  /** Returns the member of this object that has exactly this name. */
  Json get(String name);

  /** Returns an element of this array. */
  Json get(int index);

  /** Follows names and array indexes separated by dots, such as {@code lines.0.price}. */
  Json at(String path);

  /** Returns whether this is an object with a member of this name that is not null. */
  boolean has(String name);

  /** Returns whether the value is missing or null. */
  boolean isNull();

  /** Returns whether the value is an object. */
  boolean isObject();

  /** Returns whether the value is an array. */
  boolean isArray();

  /** Returns whether the value is a string. */
  boolean isString();

  /** Returns whether the value is a number. */
  boolean isNumber();

  /** Returns whether the value is true or false. */
  boolean isBoolean();

  /** Returns the number of members or elements; 0 for any other value. */
  int size();

  /** Returns this object's member names in sorted order; none for any other value. */
  List<String> keys();

  /** Returns this array's elements; none for any other value. */
  List<Json> elements();

  /** Reads a string. A number reads as its digits, and a boolean as its word. */
  @Nullable String asString();

  /** Reads a string, or gives the fallback if the value is missing or null. */
  String asString(String fallback);

  /** Reads an {@code int}. */
  int asInt();

  /** Reads an {@code int}, or gives the fallback if the value is missing or null. */
  int asInt(int fallback);

  /** Reads a {@code long}. */
  long asLong();

  /** Reads a {@code long}, or gives the fallback if the value is missing or null. */
  long asLong(long fallback);

  /** Reads a {@code double}. */
  double asDouble();

  /** Reads a {@code double}, or gives the fallback if the value is missing or null. */
  double asDouble(double fallback);

  /** Reads a {@code boolean}. */
  boolean asBoolean();

  /** Reads a {@code boolean}, or gives the fallback if the value is missing or null. */
  boolean asBoolean(boolean fallback);

  /** Reads an exact decimal from the value's digits. */
  @Nullable BigDecimal asDecimal();

  /**
   * Reads the value as a record, a class or any other type that an event's field may have. In a
   * script the argument must be a class literal.
   */
  <T> @Nullable T as(Class<T> type);
}
