package dev.twofold.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.testing.internal.compile.ProjectionLoader;
import dev.twofold.testing.internal.compile.SourceCompiler;
import dev.twofold.testing.internal.host.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Events' own code means the same on every host, whether it comes as source or from another jar.
 */
class EventClassesTest {
  private static final String IMPORTS =
      "package shop; import dev.twofold.annotations.*; import com.fasterxml.jackson.annotation.*;"
          + " import java.math.*; import java.util.*; ";

  private static final String EVENTS =
      """
      public class Events {
        public enum Status { NEW, PAID }
        public record Plain(String sku, int quantity) {}
        public record Checked(String sku, int quantity, double weight, List<String> tags, BigDecimal price, String unread) {
          public Checked {
            Objects.requireNonNull(unread, "unread");
            if (sku == null || sku.isBlank()) throw new IllegalArgumentException("no sku: " + sku);
            if (quantity < 0 || !(weight <= 100)) throw new IllegalStateException("out of range");
            sku = sku.trim();
            tags = tags == null ? List.of() : List.copyOf(tags);
          }
          public long grams() { return (long) (weight * 1000) * quantity; }
          public boolean isFree() { return price == null || price.signum() == 0; }
        }
        public static class Base { private Status status = Status.NEW; public Status getStatus() { return status; } }
        public static class Bean extends Base {
          private int quantity = 1; private boolean gift = true; private char grade = 'a'; private String name;
          private BigDecimal fee = BigDecimal.ZERO; private final Map<String, Integer> sizes = new TreeMap<>();
          private List<String> notes = new ArrayList<>();
          public void setName(String name) { this.name = name.toUpperCase(Locale.ROOT); }
          public String getName() { return name != null ? name : "none"; }
          public int getQuantity() { return quantity; }
          public boolean isGift() { return gift; }
          public char getGrade() { return grade; }
          public BigDecimal getFee() { return fee; }
          public int count() { return sizes.size() + notes.size(); }
        }
        public static final class Transfer {
          private final String from; private final String to;
          @JsonCreator public static Transfer of(@JsonProperty("to") String to, @JsonProperty("from") String from) { return new Transfer(to, from); }
          public Transfer(String to, String from) { this.from = from; this.to = to; }
          public String from() { return from; }
          public String to() { return to; }
        }
        @lombok.Data public static class Data { private String owner; private boolean isOpen = true; }
        @lombok.Value public static class Paid { @lombok.NonNull String payer; long cents; }
      }
      """;

  private static final String PROJECTION =
      """
      @FromAll public class Seen {
        List<String> seen = new ArrayList<>();
        Events.Plain last;
        @When void on(Events.Plain e) { last = new Events.Plain(e.sku(), e.quantity() + 1); }
        @When void on(Events.Checked e) { seen.add(e.sku() + e.tags() + e.grams() + e.isFree()); }
        @When void on(Events.Bean e) { seen.add(e.getName() + e.getQuantity() + e.isGift() + e.getGrade() + e.getFee() + e.getStatus() + e.count()); }
        @When void on(Events.Transfer e) { seen.add(e.from() + ">" + e.to() + new Events.Transfer("t", "f").from()); }
        @When void on(Events.Data e, Context c) { seen.add(e.getOwner() + e.isOpen()); c.emit("copies", e); }
        @When void on(Events.Paid e) { seen.add("" + e.getCents()); }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void constructorsAndAccessorsRunOnBothTargets(boolean fromJar) throws IOException {
    try (ProjectionLoader loader = load(fromJar, EVENTS, PROJECTION)) {
      run(
              loader,
              "Plain {'sku':'a','quantity':1}",
              "Checked {'sku':' b ','quantity':2,'weight':1.5,'unread':''}",
              "Checked {'sku':'c','tags':['x'],'price':0.10,'unread':''}",
              "Bean {}",
              "Bean {'name':'n','quantity':null,'gift':false,'status':'PAID','sizes':{'s':1},'notes':['']}",
              "Transfer {'from':'al','to':'bo'}",
              "Data {'owner':'cy'}",
              "Paid {'payer':'di','cents':5}")
          .hasState(
              """
              {"last": {"sku": "a", "quantity": 2},
               "seen": ["b[]3000true", "c[x]0false", "none1truea0NEW0", "N0falsea0PAID2", "al>bof", "cytrue", "5"]}\
              """);
      Map.of(
              "Checked {'sku':'a'}", "NullPointerException",
              "Checked {'sku':' ','unread':''}", "IllegalArgumentException",
              "Checked {'sku':'a','weight':100.5,'unread':''}", "IllegalStateException",
              "Paid {'cents':5}", "NullPointerException")
          .forEach((event, exception) ->
              assertThat(run(loader, event).faults()).allMatch(fault -> fault.contains(exception)));
    }
  }

  @Test
  void compiledCodeThatCannotBeFollowedIsRefusedByName() throws IOException {
    Path jar = folder.resolve("jar");
    compile(
        "Sum",
        "public record Sum(int n) { public Sum { for (int i = 0; i < 3; i++) n += i; } }",
        List.of(),
        jar);
    String projection = "@FromAll class Seen { int n; @When void on(Sum e) { n = e.n(); } }";

    assertThat(compile("Seen", projection, List.of(jar), folder.resolve("out")))
        .singleElement()
        .asString()
        .contains("[TF204] new Sum(int)");
  }

  private ProjectionLoader load(boolean fromJar, String events, String projection)
      throws IOException {
    Path jar = folder.resolve("jar");
    Path out = folder.resolve("out");
    if (fromJar) {
      assertThat(compile("Events", events, List.of(), jar)).isEmpty();
    }
    String source = fromJar ? projection : projection + events.replaceFirst("public ", "");
    assertThat(compile("Seen", source, List.of(jar), out)).isEmpty();
    return ProjectionLoader.of(List.of(jar, out));
  }

  private List<String> compile(String name, String source, List<Path> libraries, Path out)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name + ".java"), IMPORTS + source);
    return SourceCompiler.compile(List.of(file), libraries, out).diagnostics().stream()
        .filter(diagnostic -> diagnostic.getKind() == javax.tools.Diagnostic.Kind.ERROR)
        .map(Object::toString)
        .toList();
  }

  /** Each event is its type and its body, whose quotes are single. */
  private static Run run(ProjectionLoader loader, String... events) {
    String fixture =
        Stream.of(events)
            .map(event -> event.replace('\'', '"').split(" ", 2))
            .map(parts ->
                "{\"streamId\":\"s\",\"eventType\":\"%s\",\"data\":%s}"
                    .formatted(parts[0], parts[1]))
            .collect(Collectors.joining(",", "[", "]"));
    return Run.onEveryHost(loader.projections().get(0), Fixtures.parse(fixture));
  }
}
