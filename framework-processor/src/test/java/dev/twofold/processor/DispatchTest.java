package dev.twofold.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.spi.Selector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DispatchTest {
  @TempDir Path folder;

  private Fold fold(String... sources) throws IOException {
    return new Build(folder).compile(sources).fold();
  }

  @Test
  void callsPrivateMembersWithPrivateTypesInTheDefaultPackage() throws Exception {
    Fold fold =
        fold(
            """
            @FromCategory({"a", "b"}) @ForEachStream @Projection(targets = Target.JVM)
            class XboxOneSCounter {
              private enum Size { S, L }
              private record Line(String sku, Size size, int[] parts) {}
              private record Added(List<Line> lines) {}
              private final Map<Size, List<Line>> bySize = new TreeMap<>();
              private Line[] last;
              private long count;
              private XboxOneSCounter() {}
              @When private void on(Context context, Added event) throws Exception {
                if (event.lines() == null) throw new java.sql.SQLException("no lines");
                event.lines().forEach(l -> bySize.computeIfAbsent(l.size(), s -> new ArrayList<>()).add(l));
                last = event.lines().toArray(Line[]::new);
                count += context.sequenceNumber();
              }
            }
            """);
    fold.on("Added", "{'lines':[{'sku':'x','size':'L'}]}");

    assertThat(fold.on("Added", "{'lines':[{'sku':'y','size':'S','parts':[1,null]}]}"))
        .isEqualTo(
            "{'bySize':{'S':[{'sku':'y','size':'S','parts':[1,0]}],'L':[{'sku':'x','size':'L','parts':null}]},"
                + "'last':[{'sku':'y','size':'S','parts':[1,0]}],'count':14}");
    assertThatThrownBy(() -> fold.on("Added", "{}")).isInstanceOf(java.sql.SQLException.class);
    assertThat(fold.definition.name()).isEqualTo("xbox-one-s-counter");
    assertThat(fold.definition.selector()).isEqualTo(Selector.categories("a", "b"));
  }

  @Test
  void namesThatGeneratedCodeUsesAreFreeForUsers() throws Exception {
    Fold fold =
        fold(
            """
            package shop; public class App {
              @FromAll @Projection(targets = Target.JVM)
              record State(int json, int in, int value, int fields, int in1, List<Handler> Read, int dev) {
                @Init static State first() { return new State(0, 0, 0, 0, 0, List.of(), 0); }
                @When({"\\u00e9\\"$L", "Event"}) State on(Event e) {
                  return new State(e.e, 1, 2, 3, 4, List.of(new Handler(e.$L)), 5);
                }
              }
            }
            """,
            "package shop; class Event { int e; String $L; }",
            "package shop; record Handler(String context) {}");
    fold.on("Event", "{}");

    assertThat(fold.on("é\"$L", "{'e':9,'$L':'x'}"))
        .isEqualTo(
            "{'json':9,'in':1,'value':2,'fields':3,'in1':4,'Read':[{'context':'x'}],'dev':5}");
    assertThat(fold.definition.handledTypes()).containsExactlyInAnyOrder("é\"$L", "Event");
  }

  @Test
  void inheritsHandlersAndFieldsFromAnotherPackage() throws Exception {
    Fold fold =
        fold(
            """
            package base; public abstract class Tally<E> {
              private E last;
              protected int count;
              protected Tally() {}
              @When protected void on(E event) { last = event; count += weight(); }
              @When("Reset") public void reset() { count = 0; }
              protected abstract int weight();
            }
            """,
            "package events; public record Sold(String sku) {}",
            """
            package app; @FromStream("s") @Projection(targets = Target.JVM)
            class Sales extends base.Tally<events.Sold> {
              @Override protected int weight() { return 2; }
              @Override public void reset() { count = -1; }
            }
            """);
    fold.on("Reset", "{}");

    assertThat(fold.on("Sold", "{'sku':'x'}")).isEqualTo("{'last':{'sku':'x'},'count':1}");
  }

  @Test
  void partitionsByTheMethodThatFitsEachEvent() throws Exception {
    Fold fold =
        fold(
            """
            @FromAll @Projection(targets = Target.JVM) class Keys {
              enum Tier { @JsonProperty("gold") GOLD }
              interface Owned { long owner(); }
              record Key(String user, Tier tier, Integer n) {}
              record A(long owner) implements Owned {}
              record B(long owner, String user) implements Owned {}
              record C(Tier tier) {}
              int count;
              @PartitionBy static long key(Owned e) { return e.owner(); }
              @PartitionBy static Key key(B e) { return new Key(e.user(), Tier.GOLD, null); }
              @PartitionBy static Tier key(C e) { return e.tier(); }
              @PartitionBy static String other(Context c) { return c.id(); }
              @When void on(A e) { count += 1; }
              @When void on(B e) { count += 10; }
              @WhenAny void any() { count += 100; }
            }
            """);
    fold.on("A", "{'owner':'12'}");
    fold.on("B", "{'user':'x\\u001f'}");
    fold.on("C", "{'tier':'gold'}");
    fold.on("C", "{}");
    fold.on("D", "not JSON");

    assertThat(fold.states)
        .isEqualTo(
            Map.of(
                "12", "{'count':1}",
                "[\"x\\u001f\",\"gold\",null]", "{'count':10}",
                "gold", "{'count':100}",
                "1", "{'count':100}"));
  }

  @Test
  void aSealedParameterHandlesEachOfItsClasses() throws Exception {
    Fold fold =
        fold(
            """
            @FromAll @Projection(targets = Target.JVM) class Door {
              sealed interface Move {}
              record Opened(int by) implements Move {}
              record Closed() implements Move {}
              List<String> seen = new ArrayList<>();
              @WhenCreated void first(Move move) { seen.add("first " + move); }
              @When void on(Move move) { seen.add(move.toString()); }
              void on(Opened overload) { throw new AssertionError(); }
            }
            """);
    fold.on("Opened", "{'by':1}");

    assertThat(fold.on("Closed", "{}"))
        .isEqualTo("{'seen':['first Opened[by=1]','Opened[by=1]','Closed[]']}");
  }

  @Test
  void runsTheWholeLifeOfAPartition() throws Exception {
    Fold fold =
        fold(
            """
            @FromAll @ForEachStream @OutputState @Projection(targets = Target.JVM)
            record Board(int n) {
              static final class Totals { int boards; }
              record Meta(@JsonProperty("$correlationId") String id, String none) {}
              record Seen(String board, Set<Integer> marks, Optional<Instant> at) {}
              @Init static Board empty() { return new Board(0); }
              @WhenCreated void created(@Shared Totals totals, Context c, @Metadata Meta meta) {
                totals.boards++;
                c.emit("index", new Seen(c.category() + c.partition(), Set.of(10, 9), Optional.of(c.created())));
                c.linkTo("links", meta);
              }
              @When("Drawn") Board on(Json body, Context c) {
                c.emit("copy", c.eventType(), body, Collections.singletonMap("k", null));
                return body.has("n") ? new Board(body.get("n").asInt()) : null;
              }
              @WhenDeleted Board deleted(Context c) { c.log("gone"); c.remove(); return this; }
              @TransformBy List<Integer> result() { return List.of(n, n); }
              @FilterBy static boolean keep(List<Integer> result) { return result.get(0) > 1; }
            }
            """);
    fold.on("b-1", "Drawn", "{'n':1,'x':[1.10,1e3]}", "{'$correlationId':'c'}");
    assertThat(fold.result).isEqualTo("null");
    fold.on("b-1", "Drawn", "{'n':'2'}", null);
    fold.on("b-1", "$streamDeleted", "", null);

    assertThat(fold.result).isEqualTo("[2,2]");
    assertThat(fold.shared).isEqualTo("{'boards':1}");
    assertThat(fold.definition.emits()).isTrue();
    assertThat(fold.effects)
        .containsExactly(
            "index Seen {'board':'bb-1','marks':[9,10],'at':'1970-01-01T00:00:00Z'} null",
            "links link {'$correlationId':'c'}",
            "copy Drawn {'n':1,'x':[1.10,1e3]} null",
            "copy Drawn {'n':'2'} null",
            "log gone",
            "remove");
    assertThatThrownBy(() -> fold.on("b-1", "Drawn", "{}", null))
        .hasMessageContaining("on returned null");
  }
}
