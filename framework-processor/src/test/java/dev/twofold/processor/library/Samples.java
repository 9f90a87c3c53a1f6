package dev.twofold.processor.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twofold.processor.internal.constants.ConstantTranslators;
import dev.twofold.processor.internal.constants.Refused;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.time.temporal.WeekFields;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded values of each type that the tables name: mostly everyday ones, and the edges. */
final class Samples {
  static final List<String> TIME_PATTERNS =
      List.of(
          "yyyy-MM-dd",
          "uuuuMMdd",
          "dd/MM/yy",
          "d.M.yyyy",
          "yyyy-MM",
          "yyyy",
          "y-D",
          "HH:mm",
          "H:mm:ss.SSS",
          "Hmm",
          "yyyy-MM-dd HH",
          "yyyy-MM-dd'T'HH:mm:ssXXX",
          "uuuu-MM-dd HH:mmZ",
          "yyyyMMddHHmmssX",
          "yyyy-'Q'Q",
          "''k K'o''c' x xxx",
          "yyyy-MM-dd HH:mm:ss",
          "dd MMM yyyy",
          "EEEE, MMMM d, uuuu",
          "h:mm a",
          "yyyy-MM-dd hh:mm a",
          "QQQ '`${0}' yyy");

  private static final String LETTERS =
      "aabbcABC  ,,..--__0129$\\\n\r\t\u0000\u00a0\u2003\u0085\u00e9\u00df\u0130\u0131\u01c5\u03a3"
          + "\u03c2\u0416\u0301\u0663\uff21\u4e2d\u212a\ufb01\ud83d\ude00\ud801\udc00";

  private final Random random;
  private final Map<Class<?>, Supplier<Object>> values = new HashMap<>();
  private final Map<Class<?>, Supplier<Sample>> objects = new HashMap<>();
  private boolean everyday;
  private boolean smallInts;

  Samples(long seed) {
    random = new Random(seed);
    addNumbers();
    addTexts();
    addTimes();
  }

  /** Starts a call. Some classes allocate as much as an int says, and get only small ones. */
  void startCall(boolean onlySmallInts) {
    everyday = random.nextInt(5) < 3;
    smallInts = onlySmallInts;
  }

  Class<?> typeNamed(String simpleName) {
    return Stream.concat(values.keySet().stream(), objects.keySet().stream())
        .filter(type -> type.getSimpleName().equals(simpleName.replace("...", "[]")))
        .findFirst()
        .orElse(null);
  }

  Sample next(Class<?> type) {
    return objects.containsKey(type) ? objects.get(type).get() : Sample.of(values.get(type).get());
  }

  boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @SafeVarargs
  final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Often the text as it is, and else with a character or two added, dropped or changed. */
  String misspell(String text) {
    StringBuilder changed = new StringBuilder(text);
    while (oneIn(3)) {
      int at = random.nextInt(changed.length() + 1);
      String letters = "0012345699-+.,:eETtZz _xf\n\u0663";
      changed.replace(
          at,
          at + random.nextInt(2),
          oneIn(3) ? "" : "" + letters.charAt(random.nextInt(letters.length())));
    }
    return changed.toString();
  }

  String text() {
    int[] letters = LETTERS.codePoints().limit(everyday ? 22 : 99).toArray();
    return random
        .ints(random.nextInt(oneIn(2) ? 3 : 16), 0, letters.length)
        .mapToObj(i ->
            !everyday && oneIn(60) ? oneOf("\ud83d", "\ude00") : Character.toString(letters[i]))
        .collect(Collectors.joining());
  }

  private void add(Supplier<Object> supplier, Class<?>... types) {
    for (Class<?> type : types) {
      values.put(type, supplier);
    }
  }

  private void addNumbers() {
    add(random::nextBoolean, boolean.class, Boolean.class);
    add(() -> (byte) whole(), byte.class, Byte.class);
    add(() -> (short) whole(), short.class, Short.class);
    add(
        () -> (int) (smallInts && !everyday ? random.nextInt(-40, 40) : whole()),
        int.class,
        Integer.class);
    add(this::whole, long.class, Long.class);
    add(this::real, double.class, Double.class);
    add(this::single, float.class, Float.class);
    add(this::decimal, BigDecimal.class);
    add(this::bigInteger, BigInteger.class);
    add(
        () -> values.get(oneOf(int.class, long.class, double.class, BigDecimal.class)).get(),
        Number.class);
    add(() -> oneOf(RoundingMode.values()), RoundingMode.class);
    add(
        () -> new MathContext(oneOf(0, 1, 2, 3, 7, 16, 34), oneOf(RoundingMode.values())),
        MathContext.class);
    add(() -> new UUID(oneIn(3) ? whole() : random.nextLong(), random.nextLong()), UUID.class);
  }

  private long whole() {
    if (everyday) {
      return random.nextInt(oneIn(4) ? 32 : 12) + (oneIn(8) ? -3L : 1L);
    }
    long edge = oneOf(0L, 0L, 128L, 1L << 31, 1L << 32, 1L << 53, Long.MIN_VALUE, 2024L, 60L);
    return oneIn(2)
        ? (oneIn(2) ? edge : -edge) + random.nextInt(-2, 3)
        : random.nextLong() >> random.nextInt(64);
  }

  private double real() {
    return switch (random.nextInt(everyday ? 3 : 7)) {
      case 0 -> (double) whole();
      case 1 -> random.nextInt(-100_000, 100_000) / oneOf(2.0, 8.0, 100.0, 1000.0);
      case 2 -> random.nextDouble() * Math.pow(10, random.nextInt(-5, 10));
      case 3 -> Double.longBitsToDouble(random.nextLong());
      case 4 ->
          oneOf(
                  0.0,
                  Double.NaN,
                  Double.POSITIVE_INFINITY,
                  Double.MAX_VALUE,
                  Double.MIN_VALUE,
                  0.49999999999999994,
                  0.5,
                  1e7,
                  0.001,
                  9.9995,
                  0x1p63,
                  0x1p52 - 0.5)
              * oneOf(1, -1);
      case 5 -> oneOf(0.0, -0.0, 1.0, -1.0, 2.0);
      default -> Math.scalb((double) random.nextInt(-9, 10), random.nextInt(-30, 70));
    };
  }

  private float single() {
    return !everyday && oneIn(3)
        ? Float.intBitsToFloat(random.nextInt() >> oneOf(0, 0, 24))
        : (float) real();
  }

  private BigInteger bigInteger() {
    return oneIn(2)
        ? BigInteger.valueOf(whole())
        : new BigInteger(random.nextInt(everyday ? 24 : 130), random)
            .multiply(BigInteger.valueOf(oneOf(1, 1, -1, 5, 100)));
  }

  private BigDecimal decimal() {
    BigInteger nines = BigInteger.TEN.pow(random.nextInt(18)).subtract(BigInteger.ONE);
    return new BigDecimal(
        !everyday && oneIn(5) ? nines : bigInteger(),
        everyday ? random.nextInt(5) : random.nextInt(-5, oneOf(6, 20)));
  }

  private void addTexts() {
    add(this::text, String.class);
    add(() -> oneIn(4) ? builder() : text(), CharSequence.class);
    add(() -> builder(), StringBuilder.class);
    add(
        () ->
            oneIn(2)
                ? (char) random.nextInt(oneOf(0x80, 0x600, 0x10000))
                : LETTERS.charAt(random.nextInt(LETTERS.length())),
        char.class,
        Character.class);
    add(() -> text().toCharArray(), char[].class);
    add(() -> text().repeat(oneOf(1, 4, 9)).getBytes(UTF_8), byte[].class);
    add(
        () -> new CharSequence[] {text(), oneIn(5) ? null : text(), builder()},
        CharSequence[].class);
    add(this::text, Object.class);
    add(() -> oneOf(Locale.ROOT, Locale.ENGLISH, Locale.US), Locale.class);
    add(() -> UTF_8, Charset.class);
    objects.put(
        Function.class,
        () ->
            new Sample(
                (Function<Object, String>)
                    any -> any instanceof MatchResult match ? "<$0>" + match.end() : any + "!",
                "(any) => any.match && any.pattern ? `<$0>${$groupPosition(any, 0, 1)}` : `${any}!`"));
    objects.put(StringJoiner.class, this::joiner);
    objects.put(Pattern.class, this::pattern);
    objects.put(Matcher.class, this::matcher);
    objects.put(MatchResult.class, this::matcher);
  }

  private StringBuilder builder() {
    return new StringBuilder(text());
  }

  private Sample joiner() {
    List<String> parts = Stream.generate(this::text).limit(random.nextInt(3)).toList();
    StringJoiner joiner = new StringJoiner(";", "<", ">");
    parts.forEach(joiner::add);
    return new Sample(
        joiner,
        "Object.assign(new $StringJoiner(\";\", \"<\", \">\"), { parts: "
            + Sample.literal(parts)
            + " })");
  }

  String regex() {
    return oneOf(
        ",",
        "\\.",
        "\\s*,\\s*",
        "(?<a>[a-c])(b)?",
        "(?<a>\\w+)|(-)",
        "",
        "[^a]*",
        "(?i)\\bA",
        "--",
        ".*");
  }

  private Sample pattern() {
    String regex = regex();
    return new Sample(Pattern.compile(regex), constant("regex", regex));
  }

  private Sample matcher() {
    Sample pattern = pattern();
    String text = text().replaceAll("[^\\x00-\\xff]", "a");
    Matcher matcher = ((Pattern) pattern.value()).matcher(text);
    String script = "$matcher(" + pattern.script() + ", " + Sample.literal(text) + ")";
    if (oneIn(4)) {
      return new Sample(matcher, script);
    }
    var _ = matcher.find();
    return new Sample(matcher, "((matcher) => ($find(matcher), matcher))(" + script + ")");
  }

  private void addTimes() {
    add(this::date, LocalDate.class);
    add(this::time, LocalTime.class);
    add(this::dateTime, LocalDateTime.class);
    add(
        () ->
            !everyday && oneIn(20)
                ? oneOf(Instant.MIN, Instant.MAX)
                : dateTime().toInstant(ZoneOffset.UTC),
        Instant.class);
    add(() -> dateTime().atOffset(offset()), OffsetDateTime.class);
    add(() -> dateTime().atZone(zone()), ZonedDateTime.class);
    add(() -> YearMonth.from(date()), YearMonth.class);
    add(() -> Year.from(date()), Year.class);
    add(this::offset, ZoneOffset.class);
    add(this::zone, ZoneId.class);
    add(this::duration, Duration.class);
    add(this::period, Period.class);
    add(() -> oneIn(2) ? duration() : period(), TemporalAmount.class);
    add(() -> oneOf(DayOfWeek.values()), DayOfWeek.class);
    add(() -> oneOf(Month.values()), Month.class);
    add(() -> oneOf(TextStyle.values()), TextStyle.class);
    add(() -> oneOf(TimeUnit.values()), TimeUnit.class);
    add(() -> oneOf(ChronoUnit.values()), ChronoUnit.class, TemporalUnit.class);
    add(() -> oneOf(ChronoField.values()), ChronoField.class);
    add(() -> WeekFields.ISO, WeekFields.class);
    add(
        () ->
            oneIn(3)
                ? oneOf(
                    IsoFields.QUARTER_OF_YEAR,
                    IsoFields.DAY_OF_QUARTER,
                    IsoFields.WEEK_BASED_YEAR,
                    IsoFields.WEEK_OF_WEEK_BASED_YEAR,
                    ChronoField.YEAR)
                : oneOf(ChronoField.values()),
        TemporalField.class);
    objects.put(
        TemporalAdjuster.class,
        () -> new Sample(TemporalAdjusters.lastDayOfMonth(), "$lastOfMonth"));
    objects.put(DateTimeFormatter.class, this::formatter);
  }

  private LocalDate date() {
    int year =
        everyday || oneIn(2)
            ? random.nextInt(2023, 2026)
            : oneOf(
                0, -1, -400, 1, 999, 1900, 1969, 1970, 2000, 9999, 10_000, -12_345, 123_456_789);
    YearMonth month = YearMonth.of(year, oneIn(3) ? oneOf(1, 2, 12) : random.nextInt(1, 13));
    return oneIn(3) ? month.atEndOfMonth() : month.atDay(oneIn(4) ? 1 : random.nextInt(1, 29));
  }

  private LocalTime time() {
    long unit =
        oneOf(
            1L,
            1_000L,
            1_000_000L,
            100_000_000L,
            1_000_000_000L,
            60_000_000_000L,
            43_200_000_000_000L);
    return oneIn(20)
        ? LocalTime.MAX
        : LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L) / unit * unit);
  }

  private LocalDateTime dateTime() {
    return oneIn(5)
        ? LocalDateTime.of(2024, 2, 29, oneOf(0, 1), 0, 0, oneOf(0, 999_999, 1_000_001))
        : date().atTime(time());
  }

  private ZoneOffset offset() {
    return ZoneOffset.ofTotalSeconds(
        oneOf(0, 0, 0, 3600, -18_000, 19_800, -1800, 64_800, 3725, -15));
  }

  private ZoneId zone() {
    return oneIn(2)
        ? offset()
        : ZoneId.of(oneOf("UTC", "UTC", "GMT", "Etc/UTC", "UTC+01:00", "GMT-05:30"));
  }

  private Duration duration() {
    return Duration.ofSeconds(
        oneIn(2) ? whole() / oneOf(1, 2) : random.nextInt(-3, 4) * oneOf(1L, 60L, 3600L, 86_400L),
        oneOf(0, 0, 500_000_000, 1_000_000, random.nextInt(1_000_000_000)));
  }

  private Period period() {
    return Period.of(
        oneIn(2) ? 0 : (int) whole(),
        oneIn(2) ? 0 : random.nextInt(-14, 15),
        oneIn(2) ? 0 : (int) whole());
  }

  private Sample formatter() {
    if (oneIn(2)) {
      return RowCalls.field(DateTimeFormatter.class, this);
    }
    String pattern = pick(TIME_PATTERNS);
    Sample locale = next(Locale.class);
    DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern, (Locale) locale.value());
    String script = constant("timePattern", pattern, locale.constant());
    if (oneIn(4)) {
      ZoneId zone = zone();
      return new Sample(
          formatter.withZone(zone), "{ ..." + script + ", zone: " + Sample.literal(zone) + " }");
    }
    return new Sample(formatter, script);
  }

  private static String constant(String translator, Object... arguments) {
    try {
      return Comparison.hoist(ConstantTranslators.named(translator).translate(List.of(arguments)));
    } catch (Refused e) {
      throw new AssertionError(e);
    }
  }
}
