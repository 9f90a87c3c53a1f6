package dev.twofold.processor.internal.shape;

import java.util.Optional;
import java.util.stream.Stream;

/** The types whose JSON is one number, string or boolean. */
public enum ScalarKind {
  BOOLEAN("java.lang.Boolean"),
  BYTE("java.lang.Byte"),
  SHORT("java.lang.Short"),
  INT("java.lang.Integer"),
  LONG("java.lang.Long"),
  FLOAT("java.lang.Float"),
  DOUBLE("java.lang.Double"),
  CHAR("java.lang.Character"),
  STRING("java.lang.String"),
  BIG_DECIMAL("java.math.BigDecimal"),
  BIG_INTEGER("java.math.BigInteger"),
  UUID("java.util.UUID"),
  INSTANT("java.time.Instant"),
  LOCAL_DATE("java.time.LocalDate"),
  LOCAL_TIME("java.time.LocalTime"),
  LOCAL_DATE_TIME("java.time.LocalDateTime"),
  YEAR_MONTH("java.time.YearMonth"),
  YEAR("java.time.Year"),
  DURATION("java.time.Duration"),
  OFFSET_DATE_TIME("java.time.OffsetDateTime"),
  ZONED_DATE_TIME("java.time.ZonedDateTime"),
  ZONE_OFFSET("java.time.ZoneOffset"),
  PERIOD("java.time.Period"),
  MONTH_DAY("java.time.MonthDay"),
  OFFSET_TIME("java.time.OffsetTime"),
  ZONE_ID("java.time.ZoneId"),
  URI("java.net.URI"),
  CURRENCY("java.util.Currency");

  private final String className;

  ScalarKind(String className) {
    this.className = className;
  }

  /** Returns the name of the class; for a primitive, of its box. */
  public String className() {
    return className;
  }

  /** Returns whether only the JVM can decode this type. */
  public boolean isJvmOnly() {
    return compareTo(PERIOD) >= 0;
  }

  static Optional<ScalarKind> of(String className) {
    return Stream.of(values()).filter(kind -> kind.className.equals(className)).findFirst();
  }
}
