package dev.twofold.processor.library;

import dev.twofold.processor.internal.constants.Refused;
import dev.twofold.processor.internal.script.library.Library;
import dev.twofold.processor.internal.script.library.Row;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAdjuster;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Calls the JDK member that a row names, with arguments that suit it. */
final class RowCalls {
  private static final Set<Class<?>> ALLOCATING =
      Set.of(String.class, StringBuilder.class, BigDecimal.class, BigInteger.class);
  private static final Set<String> TAKES_REGEX =
      Set.of("matches", "replaceAll", "replaceFirst", "split", "compile");

  private final Row row;
  private final Class<?> owner;
  private final Samples samples;

  RowCalls(Row row) {
    this.row = row;
    this.owner = load(row.owner());
    this.samples = new Samples(Comparison.SEED + (row.owner() + row.signature()).hashCode());
  }

  static Class<?> load(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  /** One of the constants that the table has for a class. */
  static Sample field(Class<?> type, Samples samples) {
    Row row =
        samples.pick(
            Library.get().rows().stream()
                .filter(it -> it.owner().equals(type.getName()))
                .filter(it -> it.parameters() == null && !it.isRefusal())
                .toList());
    try {
      return new Sample(type.getField(row.name()).get(null), row.template());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(row.name(), e);
    }
  }

  /** A key may name subtypes of the declared parameters. The declared ones are preferred. */
  Optional<? extends Member> member() {
    if (row.parameters() == null) {
      return Stream.of(owner.getFields()).filter(it -> it.getName().equals(row.name())).findFirst();
    }
    Stream<Executable> named =
        row.name().equals("new")
            ? Stream.of(owner.getConstructors())
            : Stream.<Executable>concat(
                    Stream.of(owner.getMethods()), Stream.of(Object.class.getMethods()))
                .filter(it -> it.getName().equals(row.name()));
    return named
        .filter(it -> it.getParameterCount() == row.parameters().size())
        .filter(it -> indexes().allMatch(i -> isDeclared(it, i) || isSubtype(it, i)))
        .max(
            Comparator.comparingLong(
                    (Executable it) -> indexes().filter(i -> isDeclared(it, i)).count())
                .thenComparing(it -> !it.isSynthetic()));
  }

  private IntStream indexes() {
    return IntStream.range(0, row.parameters().size());
  }

  private String parameter(int index) {
    return row.parameters().get(index).replace("?", "").replace("...", "[]");
  }

  private boolean isDeclared(Executable member, int index) {
    return member.getParameterTypes()[index].getSimpleName().equals(parameter(index));
  }

  private boolean isSubtype(Executable member, int index) {
    Class<?> type = samples.typeNamed(parameter(index));
    return type != null && member.getParameterTypes()[index].isAssignableFrom(type);
  }

  /** Adds calls of this row. One that the build would refuse is left out. */
  void addTo(Comparison comparison, Member member) {
    String name = row.owner() + "." + row.signature();
    int count = member instanceof Field ? 1 : Comparison.SAMPLES;
    int values = 0;
    // A row whose arguments are seldom valid gets more tries.
    for (int i = 0; i < count || (values < count / 10 && i < count * 10); i++) {
      samples.startCall(ALLOCATING.contains(owner));
      boolean hasReceiver = member instanceof Method && !Modifier.isStatic(member.getModifiers());
      Sample receiver = hasReceiver ? samples.next(owner) : Sample.of(null);
      List<Sample> arguments = member instanceof Field ? List.of() : arguments(receiver);
      try {
        String code = Templates.expand(row.template(), arguments);
        if (comparison.add(
            name,
            observer(member, code),
            receiver,
            arguments,
            () -> observe(member, receiver, arguments))) {
          values++;
        }
      } catch (Refused expected) {
        comparison.refused(name);
      }
    }
  }

  private List<Sample> arguments(Sample receiver) {
    List<Sample> arguments = new ArrayList<>();
    indexes().forEach(i -> arguments.add(argument(i, receiver)));
    if (row.signature().equals("parse(CharSequence, DateTimeFormatter)")) {
      arguments.set(0, Sample.of(printed((DateTimeFormatter) arguments.get(1).value())));
    }
    return arguments;
  }

  private String printed(DateTimeFormatter formatter) {
    try {
      return samples.misspell(
          formatter.format((ZonedDateTime) samples.next(ZonedDateTime.class).value()));
    } catch (DateTimeException unprintable) {
      return "";
    }
  }

  private Sample argument(int index, Sample receiver) {
    Class<?> type = samples.typeNamed(parameter(index));
    if (row.acceptsNull(index) && samples.oneIn(10)) {
      return Sample.of(null);
    } else if (row.name().equals("equals")) {
      return samples.oneIn(2) ? receiver : samples.next(owner);
    } else if (row.name().equals("datesUntil")) {
      return Sample.of(((LocalDate) receiver.value()).plusDays(samples.oneOf(-1, 0, 1, 40)));
    } else if (type == String.class || type == CharSequence.class) {
      return text(index, receiver).map(Sample::of).orElseGet(() -> samples.next(type));
    } else if (owner == Pattern.class && row.name().equals("compile")) {
      return Sample.of(samples.oneOf(0, Pattern.CASE_INSENSITIVE, Pattern.LITERAL));
    } else if (type == int.class && row.name().matches("group|start|end")) {
      return Sample.of(samples.oneOf(-1, 0, 1, 1, 2, 3));
    } else if (type == int.class && owner == Character.class && index == 0 && samples.oneIn(2)) {
      return Sample.of((samples.text() + "a").codePointAt(0));
    } else if (type == int.class && row.name().matches("(lastI|i)ndexOf") && index == 0) {
      return Sample.of(samples.oneIn(9) ? -1 : (samples.text() + "a").codePointAt(0));
    } else if (type == int.class && row.name().matches("parse.*|valueOf") && index == 1) {
      return Sample.of(samples.oneOf(1, 2, 10, 16, 36));
    }
    return samples.next(type);
  }

  private Optional<String> text(int index, Sample receiver) {
    boolean patterned =
        owner == String.class || (owner == Pattern.class && receiver.value() == null);
    if (patterned && index == 0 && TAKES_REGEX.contains(row.name())) {
      return Optional.of(samples.regex());
    } else if (row.name().matches("replace(All|First)|appendReplacement")) {
      return Optional.of(
          samples.oneOf("", "x", "$0$0", "[$1]", "$21", "${a}", "${b}", "\\$", "$", "\\", "$&"));
    } else if (owner == Matcher.class && row.name().matches("group|start|end")) {
      return Optional.of(samples.oneOf("a", "a", "b"));
    } else if (row.name().equals("ofPattern")) {
      return Optional.of(samples.pick(Samples.TIME_PATTERNS));
    } else if (row.name().matches("parse.*|valueOf|decode|fromString|of|new") && parses()) {
      String valid = samples.next(owner).value().toString();
      return Optional.of(
          samples.misspell(samples.oneIn(4) ? samples.pick(OddTexts.of(owner)) : valid));
    } else if (receiver.value() instanceof CharSequence text && samples.oneIn(3)) {
      String whole = text.toString();
      return Optional.of(
          samples.oneOf(
              whole,
              whole.toUpperCase(Locale.ROOT),
              whole.substring(whole.length() / 2),
              whole.substring(0, whole.length() / 3)));
    }
    return Optional.empty();
  }

  private boolean parses() {
    return !OddTexts.of(owner).isEmpty();
  }

  /** A result that is code is compared by what it does, and a changed receiver with the result. */
  private String observer(Member member, String code) {
    Class<?> type = resultType(member);
    String observed = "(" + code + ")";
    if (type == TemporalAdjuster.class) {
      return "[\"2024-02-01\", \"2025-12-28\"].map(" + observed + ")";
    } else if (type == DateTimeFormatter.class) {
      return "$formatTime("
          + observed
          + ", \"2024-03-09T15:04:05.060+01:00[UTC+01:00]\", \"ymdtnoi\")";
    } else if (type == Predicate.class) {
      return "[\"a\", \"a,b\", \"\"].map(" + observed + ")";
    } else if (type == Comparator.class) {
      return observed + "(\"a\", \"C\")";
    } else if (type == Pattern.class) {
      return "$replaceMatches($matcher(" + observed + ", \"Aa, b.--\"), \"<$0>\", true)";
    } else if (type == MatchResult.class) {
      return "$group(" + observed + ", 0)";
    } else if (type == Matcher.class) {
      return "[$results("
          + observed
          + ").map((match) => $group(match, 0)), `${typeof a0 === \"undefined\" ? \"\" : a0}`]";
    } else if (row.name().equals("results")) {
      return observed + ".map((match) => $group(match, 0))";
    }
    return type == void.class ? "(" + observed + ", self)" : observed;
  }

  private Object observe(Member member, Sample receiver, List<Sample> arguments) throws Throwable {
    Object result =
        invoke(member, receiver.value(), arguments.stream().map(Sample::value).toArray());
    Class<?> type = resultType(member);
    if (type == TemporalAdjuster.class) {
      return Stream.of("2024-02-01", "2025-12-28")
          .map(date -> LocalDate.parse(date).with((TemporalAdjuster) result))
          .toList();
    } else if (result instanceof DateTimeFormatter formatter) {
      return formatter.format(
          ZonedDateTime.of(2024, 3, 9, 15, 4, 5, 60_000_000, ZoneId.of("UTC+01:00")));
    } else if (type == Predicate.class) {
      return Stream.of("a", "a,b", "").map(RowCalls.<Predicate<String>>cast(result)::test).toList();
    } else if (type == Comparator.class) {
      return RowCalls.<Comparator<String>>cast(result).compare("a", "C");
    } else if (result instanceof Pattern pattern) {
      return pattern.matcher("Aa, b.--").replaceAll("<$0>");
    } else if (type == MatchResult.class) {
      return ((MatchResult) result).group();
    } else if (result instanceof Matcher matcher) {
      return List.of(
          matcher.results().map(MatchResult::group).toList(),
          arguments.isEmpty() ? "" : arguments.get(0).value().toString());
    } else if (row.name().equals("results")) {
      return RowCalls.<Stream<MatchResult>>cast(result).map(MatchResult::group).toList();
    }
    return type == void.class ? receiver.value() : result;
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T cast(Object value) {
    return (T) value;
  }

  private Class<?> resultType(Member member) {
    return member instanceof Field field
        ? field.getType()
        : member instanceof Method method ? method.getReturnType() : owner;
  }

  private static Object invoke(Member member, Object receiver, Object[] arguments)
      throws Throwable {
    try {
      if (member instanceof Field field) {
        return field.get(null);
      }
      return member instanceof Method method
          ? method.invoke(receiver, arguments)
          : ((Constructor<?>) member).newInstance(arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
