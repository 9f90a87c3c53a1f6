package dev.twofold.runtime.codec;

import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON of every scalar type. */
public final class Scalars {
  public static final Scalar<Boolean> BOOLEAN =
      new Scalar<>(
          Read::booleanValue,
          (value, json) -> json.writeBoolean(value),
          Read::parseBoolean,
          Object::toString);
  public static final Scalar<Byte> BYTE =
      new Scalar<>(
          Read::byteValue,
          (value, json) -> json.writeNumber(value),
          Read::parseByte,
          Object::toString);
  public static final Scalar<Short> SHORT =
      new Scalar<>(
          Read::shortValue,
          (value, json) -> json.writeNumber(value),
          Read::parseShort,
          Object::toString);
  public static final Scalar<Integer> INT =
      new Scalar<>(
          Read::intValue,
          (value, json) -> json.writeNumber(value),
          Read::parseInt,
          Object::toString);
  public static final Scalar<Long> LONG =
      new Scalar<>(
          Read::longValue,
          (value, json) -> json.writeNumber(value),
          Read::parseLong,
          Object::toString);
  public static final Scalar<Long> LONG_AS_STRING =
      new Scalar<>(
          Read::longValue,
          (value, json) -> json.writeString(value.toString()),
          Read::parseLong,
          Object::toString);
  public static final Scalar<Float> FLOAT =
      new Scalar<>(
          Read::floatValue,
          Write::floatValue,
          text -> Numbers.narrow(Numbers.real(text)),
          value -> Numbers.text(value.floatValue()));
  public static final Scalar<Double> DOUBLE =
      new Scalar<>(
          Read::doubleValue,
          Write::doubleValue,
          Numbers::real,
          value -> Numbers.text(value.doubleValue()));
  public static final Scalar<Character> CHAR = text("one character", Read::parseChar);
  public static final Scalar<String> STRING =
      new Scalar<>(
          json -> Read.text(json, "a string"),
          (value, json) -> json.writeString(value),
          text -> text,
          text -> text);
  public static final Scalar<BigDecimal> BIG_DECIMAL = decimal(Numbers.MAX_DIGITS);
  public static final Scalar<BigDecimal> STORED_BIG_DECIMAL = decimal(Numbers.MAX_STORED_DIGITS);
  public static final Scalar<BigInteger> BIG_INTEGER = integer(Numbers.MAX_DIGITS);
  public static final Scalar<BigInteger> STORED_BIG_INTEGER = integer(Numbers.MAX_STORED_DIGITS);
  public static final Scalar<java.util.UUID> UUID = text("a UUID", java.util.UUID::fromString);
  public static final Scalar<Instant> INSTANT =
      text("an instant such as 2026-01-02T03:04:05Z", Times::instant);
  public static final Scalar<LocalDate> LOCAL_DATE = text("a date such as 2026-01-02", Times::date);
  public static final Scalar<LocalTime> LOCAL_TIME =
      text("a time such as 03:04:05", LocalTime::parse);
  public static final Scalar<LocalDateTime> LOCAL_DATE_TIME =
      text("a date and time such as 2026-01-02T03:04:05", LocalDateTime::parse);
  public static final Scalar<YearMonth> YEAR_MONTH =
      text("a month such as 2026-01", YearMonth::parse);
  public static final Scalar<Year> YEAR = text("a year", Year::parse);
  public static final Scalar<Duration> DURATION =
      text("a duration such as PT1H30M", Duration::parse);
  public static final Scalar<OffsetDateTime> OFFSET_DATE_TIME =
      text("a date and time such as 2026-01-02T03:04:05+01:00", OffsetDateTime::parse);
  public static final Scalar<ZonedDateTime> ZONED_DATE_TIME =
      text("a date and time such as 2026-01-02T03:04:05+01:00", ZonedDateTime::parse);
  public static final Scalar<ZoneOffset> ZONE_OFFSET =
      text("an offset such as +01:00", ZoneOffset::of);
  public static final Scalar<Period> PERIOD = text("a period such as P1M2D", Period::parse);
  public static final Scalar<MonthDay> MONTH_DAY = text("a day such as --01-02", MonthDay::parse);
  public static final Scalar<OffsetTime> OFFSET_TIME =
      text("a time such as 03:04:05+01:00", OffsetTime::parse);
  public static final Scalar<ZoneId> ZONE_ID = text("a time zone", ZoneId::of);
  public static final Scalar<java.net.URI> URI = text("a URI", java.net.URI::create);
  public static final Scalar<Currency> CURRENCY = text("a currency code", Currency::getInstance);

  private static final Map<Class<?>, Scalar<?>> BY_CLASS =
      Map.ofEntries(
          Map.entry(Boolean.class, BOOLEAN),
          Map.entry(Byte.class, BYTE),
          Map.entry(Short.class, SHORT),
          Map.entry(Integer.class, INT),
          Map.entry(Long.class, LONG),
          Map.entry(Float.class, FLOAT),
          Map.entry(Double.class, DOUBLE),
          Map.entry(Character.class, CHAR),
          Map.entry(String.class, STRING),
          Map.entry(BigDecimal.class, BIG_DECIMAL),
          Map.entry(BigInteger.class, BIG_INTEGER),
          Map.entry(java.util.UUID.class, UUID),
          Map.entry(Instant.class, INSTANT),
          Map.entry(LocalDate.class, LOCAL_DATE),
          Map.entry(LocalTime.class, LOCAL_TIME),
          Map.entry(LocalDateTime.class, LOCAL_DATE_TIME),
          Map.entry(YearMonth.class, YEAR_MONTH),
          Map.entry(Year.class, YEAR),
          Map.entry(Duration.class, DURATION),
          Map.entry(OffsetDateTime.class, OFFSET_DATE_TIME),
          Map.entry(ZonedDateTime.class, ZONED_DATE_TIME),
          Map.entry(ZoneOffset.class, ZONE_OFFSET),
          Map.entry(Period.class, PERIOD),
          Map.entry(MonthDay.class, MONTH_DAY),
          Map.entry(OffsetTime.class, OFFSET_TIME),
          Map.entry(ZoneId.class, ZONE_ID),
          Map.entry(java.net.URI.class, URI),
          Map.entry(Currency.class, CURRENCY));

  private static final ClassValue<Optional<Scalar<?>>> FOUND =
      new ClassValue<>() {
        @Override
        protected Optional<Scalar<?>> computeValue(Class<?> type) {
          if (type.isEnum()) {
            return Optional.of(constants(type));
          }
          Scalar<?> scalar = BY_CLASS.get(type);
          // An enum's constant with a body, or a zone, has a class of its own.
          return scalar != null || type.getSuperclass() == null
              ? Optional.ofNullable(scalar)
              : get(type.getSuperclass());
        }
      };

  private Scalars() {}

  /** Returns the scalar of an enum, whose JSON is each constant's name. */
  @SuppressWarnings("unchecked")
  public static <E> Scalar<E> ofEnum(Class<?> type) {
    return (Scalar<E>) FOUND.get(type).orElseThrow();
  }

  @SuppressWarnings("unchecked")
  static @Nullable Scalar<Object> find(Class<?> type) {
    return (Scalar<Object>) FOUND.get(type).orElse(null);
  }

  @SuppressWarnings("EnumOrdinal") // The array is built from the same class.
  private static Scalar<Enum<?>> constants(Class<?> type) {
    Object[] constants = type.getEnumConstants();
    String[] names = new String[constants.length];
    Map<String, Enum<?>> byName = new HashMap<>();
    for (int i = 0; i < constants.length; i++) {
      Enum<?> constant = (Enum<?>) constants[i];
      List<Field> field = List.of(Access.field(type, constant.name()));
      names[i] = Jackson.name(field).orElse(constant.name());
      byName.put(names[i], constant);
      Jackson.aliases(field).forEach(alias -> byName.putIfAbsent(alias, constant));
    }
    String expected = "one of " + Arrays.toString(names);
    return Scalar.ofText(
        expected,
        text -> {
          Enum<?> constant = byName.get(text);
          if (constant == null) {
            throw BadValue.mismatch(text, expected);
          }
          return constant;
        },
        constant -> names[constant.ordinal()]);
  }

  private static Scalar<BigDecimal> decimal(int maxDigits) {
    return Scalar.ofText("a number", text -> Numbers.decimal(text, maxDigits), Numbers::text);
  }

  private static Scalar<BigInteger> integer(int maxDigits) {
    return Scalar.ofText(
        "a whole number",
        text -> Numbers.integer(text, maxDigits),
        value -> Numbers.text(new BigDecimal(value)));
  }

  private static <T> Scalar<T> text(String expected, Function<String, T> parse) {
    return Scalar.ofText(expected, parse, Object::toString);
  }
}
