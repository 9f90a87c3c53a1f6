package dev.twofold.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each event here follows a reload, so each test also shows that the state comes back whole. */
class StateJsonTest {
  @TempDir Path folder;

  private Fold fold(String members) throws IOException {
    return new Build(folder)
        .compile("@FromAll @Projection(targets = Target.JVM) class P {" + members + "}")
        .fold();
  }

  @Test
  void scalarsKeepTheirValues() throws Exception {
    Fold fold =
        fold(
            """
            enum Status { @JsonProperty("new") NEW { @Override public String toString() { return "?"; } } }
            static int ignored; transient int cache; @JsonIgnore Object hidden;
            @JsonProperty("Big") long big; @JsonFormat(shape = JsonFormat.Shape.STRING) long text;
            @JsonFormat(shape = JsonFormat.Shape.STRING) List<Long> texts;
            BigDecimal money; BigDecimal raised; BigInteger huge; char letter; float small; double zero; Double large;
            byte b; Short s; boolean flag; Status status; Instant at; Duration took; UUID id; Year year;
            Optional<String> some = Optional.empty(); Json any; final int constant = 3;
            @When("Set") void set(Json body) {
              big = text = Long.MAX_VALUE; texts = List.of(1L); money = new BigDecimal("12.50"); raised = new BigDecimal("1E+3");
              huge = BigInteger.TEN.pow(20); letter = 'x'; small = 0.1f; zero = -0.0; large = 2e23; b = -1; s = 2; flag = true;
              status = Status.NEW; at = Instant.ofEpochSecond(1, 100); took = Duration.ofMinutes(90); id = new UUID(0, 1);
              year = Year.of(5); some = Optional.of("s"); any = body;
            }
            @WhenAny void none() {}
            """);
    String expected =
        "{'Big':9223372036854775807,'text':'9223372036854775807','texts':['1'],'money':'12.50','raised':'1000',"
            + "'huge':'100000000000000000000','letter':'x','small':0.1,'zero':0.0,'large':2.0E23,'b':-1,'s':2,'flag':true,"
            + "'status':'new','at':'1970-01-01T00:00:01.000000100Z','took':'PT1H30M',"
            + "'id':'00000000-0000-0000-0000-000000000001','year':'5','some':'s','any':{'k':[1.0]},'constant':3}";

    assertThat(fold.on("Set", "{'k':[1.0]}")).isEqualTo(expected);
    assertThat(fold.on("Other", "{}")).isEqualTo(expected);
  }

  @Test
  void collectionsReloadAsTheirInitialisersKind() throws Exception {
    Fold fold =
        fold(
            """
            enum Day { MON, FRI }
            record Word(String text, Day day) {}
            private final Map<String, Integer> reversed = new TreeMap<>(Comparator.reverseOrder());
            Set<String> linked = new LinkedHashSet<>();
            Set<Word> hashed = new HashSet<>();
            Set<String> byCount = new TreeSet<>(Comparator.comparing((String k) -> reversed.get(k)));
            Set<Day> days = EnumSet.noneOf(Day.class);
            EnumMap<Day, Integer> perDay = new EnumMap<>(Day.class);
            Deque<String> stack = new ArrayDeque<>();
            Map<Word, Boolean> words = new LinkedHashMap<>();
            Map<Day, Set<String>> nested = new TreeMap<>();
            @When void on(Word w) {
              reversed.put(w.text(), reversed.size()); linked.add(w.text()); hashed.add(w); byCount.add(w.text());
              days.add(w.day()); perDay.merge(w.day(), 1, Integer::sum); stack.push(w.text()); words.put(w, true);
              nested.computeIfAbsent(Day.MON, d -> new TreeSet<>()).add(w.text());
            }
            """);
    fold.on("Word", "{'text':'b','day':'FRI'}");
    fold.on("Word", "{'text':'c','day':'MON'}");

    assertThat(fold.on("Word", "{'text':'a','day':'MON'}"))
        .isEqualTo(
            "{'reversed':{'c':1,'b':0,'a':2},'linked':['b','c','a'],"
                + "'hashed':[{'text':'b','day':'FRI'},{'text':'a','day':'MON'},{'text':'c','day':'MON'}],"
                + "'byCount':['b','c','a'],'days':['MON','FRI'],'perDay':{'MON':2,'FRI':1},'stack':['a','c','b'],"
                + "'words':{'[\\'b\\',\\'FRI\\']':true,'[\\'c\\',\\'MON\\']':true,'[\\'a\\',\\'MON\\']':true},"
                + "'nested':{'MON':['a','b','c']}}");
  }

  @Test
  void aRecordsCollectionsReloadAsThoseOfItsInitialState() throws Exception {
    Fold fold =
        new Build(folder)
            .compile(
                """
                @FromAll @Projection(targets = Target.JVM) record Top(SortedSet<Integer> scores) {
                  @Init static Top none() { return new Top(new TreeSet<>(Comparator.reverseOrder())); }
                  @WhenAny void on(Json score) { scores.add(score.asInt()); }
                }
                """)
            .fold();
    fold.on("S", "1");
    fold.on("S", "3");

    assertThat(fold.on("S", "2")).isEqualTo("{'scores':[3,2,1]}");
  }

  @Test
  void objectsReloadAsTheirOwnClassWithoutRunningConstructors() throws Exception {
    Fold fold =
        fold(
            """
            sealed interface Tree<T> {}
            record Leaf<T>(T value) implements Tree<T> {}
            private record Fork<T>(Tree<T> left, Tree<T> right) implements Tree<T> {}
            static class Line { final int cents; Line(int units) { cents = units * 100; } }
            static class Gift extends Line { Gift() { super(0); } }
            Tree<LocalDate> tree = new Leaf<>(LocalDate.EPOCH);
            List<? extends Line> lines = List.of(new Line(2), new Gift());
            @WhenAny void on() { tree = new Fork<>(tree, null); }
            """);
    fold.on("E", "{}");

    assertThat(fold.on("E", "{}"))
        .isEqualTo(
            "{'tree':{'$twofold':'Fork','left':{'$twofold':'Fork','left':{'$twofold':'Leaf','value':'1970-01-01'},'right':null},'right':null},"
                + "'lines':[{'$twofold':'Line','cents':200},{'$twofold':'Gift','cents':0}]}");
  }

  @Test
  void aStateWithAnUnstoredVariableIsReloadedAfterEveryEvent() throws Exception {
    String handler = "@WhenAny void on() {}";

    assertThat(fold("transient int seen;" + handler).handler.reloadsEachEvent()).isTrue();
    assertThat(
            fold("@JsonIgnore final Set<String> seen = new HashSet<>();" + handler)
                .handler
                .reloadsEachEvent())
        .isTrue();
    assertThat(
            fold("final transient Locale locale = Locale.ROOT;" + handler)
                .handler
                .reloadsEachEvent())
        .isFalse();
  }

  @Test
  void whatJsonWouldLoseIsAFaultThatNamesTheField() throws Exception {
    Fold fold =
        fold(
            """
            static class Stats { double mean; }
            record Cents(long value) { Cents { value *= 100; } }
            Stats stats = new Stats();
            Map<String, List<Float>> series = new HashMap<>();
            Map<String, Set<String>> ranks = new HashMap<>();
            BigDecimal total;
            Cents cents;
            @When("Nan") void nan() { stats.mean = 0.0 / 0; }
            @When("Deep") void deep() { series.put("k", List.of(1f, Float.POSITIVE_INFINITY)); }
            @When("NullKey") void nullKey() { series.put(null, List.of()); }
            @When("Anonymous") void anonymous() { stats = new Stats() {}; }
            @When("Huge") void huge() { total = new BigDecimal("1e999999999"); }
            @When("Order") void order() { ranks.put("k", new TreeSet<>(Comparator.reverseOrder())); }
            @When("Scaled") void scaled() { cents = new Cents(1); }
            """);

    assertThatThrownBy(() -> fold.on("Nan", "{}"))
        .hasMessage("Field 'stats.mean' is NaN, which JSON cannot hold");
    assertThatThrownBy(() -> fold.on("Deep", "{}"))
        .hasMessageStartingWith("Field 'series.k[1]' is Infinity");
    assertThatThrownBy(() -> fold.on("NullKey", "{}"))
        .hasMessageStartingWith("Field 'series' has a null key");
    assertThatThrownBy(() -> fold.on("Anonymous", "{}"))
        .hasMessageStartingWith("Field 'stats' is a P$1, which cannot be reloaded");
    assertThatThrownBy(() -> fold.on("Huge", "{}"))
        .hasMessage("Field 'total' has more than the limit of 100000 digits");
    assertThatThrownBy(() -> fold.on("Order", "{}"))
        .hasMessageStartingWith("P#ranks/1 holds a TreeSet whose order a reload would lose");
    assertThatThrownBy(() -> fold.on("Scaled", "{}"))
        .hasMessageStartingWith("Field 'cents.value' is 100, but its record's constructor");
  }
}
