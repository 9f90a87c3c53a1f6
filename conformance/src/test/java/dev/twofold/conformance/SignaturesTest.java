package dev.twofold.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each way of declaring a projection gives the same answer on every host. */
class SignaturesTest {
  /** Each event is its stream, its type and its body, whose quotes are single. */
  private static Run run(String source, String... events) {
    String fixture =
        Stream.of(events)
            .map(event -> event.replace('\'', '"').split(" ", 3))
            .map(parts ->
                "{\"streamId\":\"%s\",\"eventType\":\"%s\",\"data\":%s}"
                    .formatted((Object[]) parts))
            .collect(Collectors.joining(",", "[", "]"));
    return Harness.run(source, fixture);
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }

  @Test
  void eachEventGoesToThePartitionMethodThatFitsIt() {
    run(
            """
            @FromAll class Keys {
              enum Tier { @JsonProperty("gold") GOLD }
              interface Owned { long owner(); }
              record Span(LocalDate day, boolean open) {}
              record Key(String user, Tier tier, Integer n, Span span) {}
              record A(long owner) implements Owned {}
              record B(long owner, String user) implements Owned {}
              record C(Tier tier) {}
              int count;
              @PartitionBy static long key(Owned e) { return e.owner(); }
              @PartitionBy static Key key(B e) { return new Key(e.user(), Tier.GOLD, null, new Span(LocalDate.of(2026, 1, 2), true)); }
              @PartitionBy static Tier key(C e) { return e.tier(); }
              @PartitionBy static String other(Context c) { return c.id(); }
              @When void on(A e) { count += 1; }
              @When void on(B e) { count += 10; }
              @WhenAny void any() { count += 100; }
            }
            """,
            "s-1 A {'owner':9007199254740993}",
            "s-1 B {'user':'é<'}",
            "s-1 C {'tier':'gold'}",
            "s-1 C {}",
            "s-1 D {}")
        .hasOutput(
            json(
                "{'states':{'9007199254740993':{'count':1},'gold':{'count':100},'1':{'count':100},"
                    + "'[\\'é<\\',\\'gold\\',null,[\\'2026-01-02\\',true]]':{'count':10}}}"));
  }

  @Test
  void compositeKeysKeepEveryLongAndCharacter() {
    run(
            """
            @FromAll class Tally {
              record Seen(String text, long id) {}
              Map<Seen, Integer> counts = new HashMap<>();
              @JsonFormat(shape = JsonFormat.Shape.STRING) long sum;
              @PartitionBy static Seen key(Seen e) { return new Seen(null, e.id()); }
              @When void on(Seen e) {
                counts.merge(e, 1, Integer::sum);
                sum = counts.keySet().stream().mapToLong(key -> key.id() + key.text().length()).sum();
              }
            }
            """,
            "s Seen {'text':'\\u2028\\n','id':9007199254740993}",
            "s Seen {'text':'\\u2028\\n','id':9007199254740993}")
        .hasOutput(
            json(
                "{'states':{'[null,9007199254740993]':{'counts':{'[\\'\\u2028\\\\n\\',9007199254740993]':2},'sum':'9007199254740995'}}}"));
  }

  @Test
  void anEventsMapKeepsTheOrderOfItsJson() {
    run(
            """
            @FromAll class Shelf {
              record Counted(Map<String, Integer> stock) {}
              String seen;
              @When void on(Counted e) { seen = "" + e.stock(); }
            }
            """,
            "s Counted { 'stock': { 'pen': 4, 'ink': 0, '10': 7, '9': 1 } }")
        .hasState(json("{'seen':'{pen=4, ink=0, 10=7, 9=1}'}"));
  }

  @Test
  void aStateThatNestsTooDeeplyForTheEngineIsANamedLimit() {
    String source =
        """
        @FromAll class Chain {
          record Link(Link next) {}
          Link head;
          @WhenAny void on(Json e) { for (int i = 0; i < e.get("n").asInt(); i++) head = new Link(head); }
        }
        """;

    assertThat(run(source, "s E {'n':62}", "s E {}").state().findValue("next")).isNotNull();
    assertThat(run(source, "s E {'n':63}").engineLimit())
        .contains("Chain.java:", "more than 63 levels");
  }

  @Test
  void setsAreSortedAsTheyAreWritten() {
    run(
            """
            @FromAll class Ids {
              record Id(@JsonFormat(shape = JsonFormat.Shape.STRING) long n) {}
              Set<Id> hashed = new HashSet<>();
              @JsonFormat(shape = JsonFormat.Shape.STRING) Set<Long> linked = new LinkedHashSet<>();
              @When void on(Id id, Context c) { hashed.add(id); linked.add(id.n()); c.emit("s", "T", hashed); }
            }
            """,
            "s Id {'n':9}",
            "s Id {'n':10}",
            "s Id {'n':9}",
            "s Id {'n':10}")
        .hasState(json("{'hashed':[{'n':'10'},{'n':'9'}],'linked':['9','10']}"));
  }

  @Test
  void aFieldThatIsStoredAsTheTagIsTheSameWhereverARestartFalls() {
    run(
            """
            @FromAll class Payments {
              @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type", include = JsonTypeInfo.As.EXISTING_PROPERTY)
              @JsonSubTypes(@JsonSubTypes.Type(value = Card.class, names = {"card", "visa"}))
              abstract static class Payment { String type; }
              static class Card extends Payment {}
              List<Payment> all = new ArrayList<>();
              String first;
              @When("Paid") void on(Payment e) { all.add(e); first = all.get(0).type; }
            }
            """,
            "s Paid {'type':'visa'}",
            "s Paid {'type':'card'}")
        .hasState(json("{'all':[{'type':'card'},{'type':'card'}],'first':'card'}"));
  }

  @Test
  void aSealedParameterHandlesEachOfItsClasses() {
    run(
            """
            @FromAll class Door {
              sealed interface Move {}
              record Opened(int by) implements Move {}
              record Closed() implements Move {}
              List<String> seen = new ArrayList<>();
              Move last;
              @WhenCreated void first(Move move) { seen.add("first " + move); }
              @When void on(Move move) { seen.add(last + ">" + move); last = move; }
            }
            """,
            "d Opened {'by':1}",
            "d Closed {}")
        .hasState(
            json(
                "{'seen':['first Opened[by=1]','null>Opened[by=1]','Opened[by=1]>Closed[]'],'last':{}}"));
  }

  @Test
  void oldEventsAreUpcastBeforeTheyArePartitioned() {
    String source =
        """
        @FromAll class Takings {
          record PaidV1(String dollars) {}
          record PaidV2(String till, int dollars) {}
          record Paid(String till, long cents) {}
          long cents;
          String first;
          @Upcast static PaidV2 up(PaidV1 e, Context c) { return e.dollars() == null ? null : new PaidV2(c.id(), Integer.parseInt(e.dollars())); }
          @Upcast static Paid up(PaidV2 e) { return new Paid(e.till(), e.dollars() * 100L); }
          @Upcast("Paid") static Paid renamed(Json e) { return new Paid(e.get("till").asString(), e.get("cents").asLong(e.get("sum").asLong())); }
          @PartitionBy static String key(Paid e) { return e.till(); }
          @WhenCreated void created(Paid e, Context c) { first = c.eventType() + e.cents(); }
          @When void on(Paid e) { cents += e.cents(); }
        }
        """;

    run(
            source,
            "t-a PaidV1 {'dollars':'1'}",
            "t PaidV2 {'till':'a','dollars':2}",
            "t Paid {'till':'a','sum':3}")
        .hasOutput(json("{'states':{'a':{'cents':303,'first':'PaidV1100'}}}"));
    assertThat(run(source, "t PaidV1 {}").faults())
        .allMatch(fault -> fault.contains("NullPointerException"));
  }

  @Test
  void aCreationHandlerChangesOnlyItsOwnCopyOfTheEvent() {
    run(
            """
            @FromAll @ForEachStream class Tags {
              record Old(List<String> tags) {}
              record Tagged(List<String> tags) {}
              List<String> tags;
              @Upcast static Tagged up(Old e) { return new Tagged(e.tags()); }
              @WhenCreated void created(Tagged e) { e.tags().add("created"); }
              @When void on(Tagged e) { tags = e.tags(); }
            }
            """,
            "s Old {'tags':['a']}",
            "t Tagged {'tags':['b']}")
        .hasOutput(json("{'states':{'s':{'tags':['a']},'t':{'tags':['b']}}}"));
  }

  @Test
  void handlersMayBeInheritedStaticOrPrivate() {
    run(
            """
            @FromAll public class Sales extends Tally<Sales.Sold> {
              record Sold(String sku) {}
              @Override int weight() { return 2; }
              @Override void reset() { count = -1; }
              @When("Note") private static void note(Map<String, Integer> body, Context c) { c.emit("notes", "N", body); }
            }
            abstract class Tally<E> {
              private E last;
              int count;
              @When void on(E event) { last = event; count += weight(); }
              @When("Reset") void reset() { count = 0; }
              abstract int weight();
            }
            """,
            "s Reset {}",
            "s Sold {'sku':'x'}",
            "s Note {'a':'1'}")
        .hasState(json("{'last':{'sku':'x'},'count':1}"));
  }

  @Test
  void collectionsKeepTheirKindsAndObjectsTheirClasses() {
    Run run =
        run(
            """
            @FromAll class Words {
              enum Day { MON, FRI }
              record Word(String text, Day day) {}
              static class Line { final int cents; Line(int units) { cents = units * 100; } int due() { return cents; } }
              static class Gift extends Line { Gift() { super(1); } @Override int due() { return 0; } }
              private final Map<String, Integer> reversed = new TreeMap<>(Comparator.reverseOrder());
              Set<String> linked = new LinkedHashSet<>();
              Set<Word> hashed = new HashSet<>();
              Set<Day> days = EnumSet.noneOf(Day.class);
              Deque<String> stack = new ArrayDeque<>();
              Map<Word, Boolean> words = new LinkedHashMap<>();
              Map<Day, Set<String>> nested = new EnumMap<>(Day.class);
              List<Line> lines = new ArrayList<>();
              transient int unstored;
              String seen;
              @When void on(Word w) {
                reversed.put(w.text(), ++unstored); linked.add(w.text()); hashed.add(w); days.add(w.day());
                stack.push(w.text()); words.put(w, true); lines.add(w.day() == Day.FRI ? new Gift() : new Line(2));
                nested.computeIfAbsent(w.day(), d -> new TreeSet<>()).add(w.text());
                seen = "" + reversed + linked + days + stack + words.size() + nested + lines.stream().mapToInt(Line::due).sum();
              }
            }
            """,
            "s Word {'text':'9','day':'FRI'}",
            "s Word {'text':'a','day':'MON'}",
            "s Word {'text':'10','day':'MON'}");

    assertThat(run.state().path("seen").asText())
        .isEqualTo("{a=1, 9=1, 10=1}[9, a, 10][MON, FRI][10, a, 9]3{MON=[10, a], FRI=[9]}400");
  }

  @Test
  void aRecordsCollectionsReloadAsThoseOfItsInitialState() {
    run(
            """
            @FromAll @OutputState record Top(SortedSet<Integer> scores) {
              static class Totals { int count; @Init static Totals one() { Totals t = new Totals(); t.count = 1; return t; } }
              @Init static Top none() { return new Top(new TreeSet<>(Comparator.reverseOrder())); }
              @WhenAny void on(Json score, @Shared Totals totals) { scores.add(score.get("n").asInt()); totals.count++; }
              @TransformBy Map<String, Object> best() { return Map.of("best", scores.isEmpty() ? 0 : scores.first(), "all", scores); }
              @FilterBy static boolean any(Map<String, Object> result) { return !result.isEmpty(); }
            }
            """,
            "s S {'n':1}",
            "s S {'n':3}",
            "s S {'n':2}")
        .hasOutput(
            json(
                "{'states':{'':{'scores':[3,2,1]}},'shared':{'count':4},'results':{'':{'best':3,'all':[3,2,1]}}}"));
  }
}
