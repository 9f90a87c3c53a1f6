package dev.twofold.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each body is read twice, by a generated reader and by {@code Json.as}, which must agree. */
class EventJsonTest {
  private static final String SOURCE =
      """
      @FromAll @Projection(targets = Target.JVM) class P {
        enum Color { RED, @JsonProperty("blue") @JsonAlias("navy") BLUE }
        record Whole(int i, long l, Byte b) {}
        record Real(double d, float f, BigDecimal m, BigInteger n) {}
        record Text(String s, char c, boolean b, Color color) { @Override public String toString() { return s + " " + (int) c + " " + b + " " + color; } }
        record Time(Instant at, LocalDate on) {}
        record Names(@JsonAlias({"b", "c"}) int a, int x, int X, @JsonAlias("x") int y, @JsonIgnore int no) {}
        record Box<T>(T value) {}
        record Pair(String a, int b) {}
        record Nested(List<Box<Integer>> list, Map<Integer, Color> map, Optional<String> maybe, TreeSet<String> set, Json any, Map<Pair, Nested> more) {}
        static class Base { private String id = "none"; String id() { return id; } }
        static class Bean extends Base {
          private int quantity = 1; private boolean isOpen; private String name; private long cents; final List<String> tags = new ArrayList<>();
          @JsonProperty("label") public void setName(String name) { this.name = name.trim(); }
          public void setPrice(BigDecimal price) { cents = price.movePointRight(2).longValue(); }
          @Override public String toString() { return List.of(id(), quantity, isOpen, "" + name, cents, tags).toString(); }
        }
        static final class Created {
          final String text; int extra;
          private Created(String text) { this.text = text; }
          @JsonCreator static Created of(@JsonProperty("n") int n, @JsonProperty("unit") String unit) { return new Created(n + unit); }
          @Override public String toString() { return text + extra; }
        }
        static final class AllArgs {
          private final String a; private final int b;
          AllArgs(String a, int b) { this.a = a; this.b = b + 1; }
          @Override public String toString() { return a + b; }
        }
        @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
        @JsonSubTypes({@JsonSubTypes.Type(value = Card.class, name = "card"), @JsonSubTypes.Type(Cash.class)})
        interface Payment {}
        record Card(String kind, int digits) implements Payment {}
        @JsonTypeName("cash") record Cash() implements Payment {}
        record Paid(Payment by) {}
        @com.fasterxml.jackson.databind.annotation.JsonNaming(com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy.class)
        record Snake(int userId, @JsonProperty("keptAs") int other) {}

        String seen;
        @When void on(Whole e) { seen = "" + e; }
        @When void on(Real e) { seen = "" + e; }
        @When void on(Text e) { seen = "" + e; }
        @When void on(Time e) { seen = "" + e; }
        @When void on(Names e) { seen = "" + e; }
        @When void on(Nested e) { seen = "" + e; }
        @When void on(Bean e) { seen = "" + e; }
        @When void on(Created e) { seen = "" + e; }
        @When void on(AllArgs e) { seen = "" + e; }
        @When void on(Paid e) { seen = "" + e; }
        @When void on(Snake e) { seen = "" + e; }
        @When("Path") void path(Json e) {
          seen = List.of(e.at("a.1.b").asInt(-1), e.at("a.x").isNull(), e.keys(), e.get("a").size(), e.get("s").asString("-")).toString();
        }
        @WhenAny void untyped(Json body, Context c) throws Exception { seen = "" + body.as(Class.forName("P$" + c.eventType().substring(3))); }
      }
      """;

  private static Fold fold;

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    fold = new Build(folder).compile(SOURCE).fold();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Whole | {} | Whole[i=0, l=0, b=null]
          Whole | {'i':null,'unknown':{'i':[1]},'b':null} | Whole[i=0, l=0, b=null]
          Whole | {'i':'5','l':9007199254740993,'b':'-128'} | Whole[i=5, l=9007199254740993, b=-128]
          Whole | {'l':1e3,'i':1.0} | Whole[i=1, l=1000, b=null]
          Whole | {'I':1,'L':2,'l':3} | Whole[i=1, l=3, b=null]
          Whole | {'I':[1,{}],'i':1,'l':'x','l':2} | Whole[i=1, l=2, b=null]
          Real | {'d':'1.5','f':0.1,'m':1.10,'n':1e2} | Real[d=1.5, f=0.1, m=1.10, n=100]
          Text | {'s':1.10,'c':7,'b':'true','color':'navy'} | 1.10 55 true BLUE
          Real | {'d':-0,'m':1e3} | Real[d=-0.0, f=0.0, m=1000, n=null]
          Text | {'s':true,'color':'RED'} | true 0 false RED
          Time | {'at':'2024-02-29T23:59:59.1234567Z','on':'2024-02-29'} | Time[at=2024-02-29T23:59:59.123456700Z, on=2024-02-29]
          Time | {'at':'2024-01-01T00:00:00+01:00'} | Time[at=2023-12-31T23:00:00Z, on=null]
          Names | {'A':4,'c':3,'b':2,'X':1,'no':'x'} | Names[a=2, x=0, X=1, y=0, no=0]
          Names | {'b':2,'a':null,'x':6} | Names[a=0, x=6, X=0, y=6, no=0]
          Nested | {} | Nested[list=null, map=null, maybe=Optional.empty, set=null, any=null, more=null]
          Nested | {'list':[{'value':'1'},null],'map':{'9':'x','1':null,'9':'RED'},'maybe':1,'set':['b','a'],'any':[1.0]} | Nested[list=[Box[value=1], null], map={9=RED, 1=null}, maybe=Optional[1], set=[a, b], any=[1.0], more=null]
          Nested | {'more':{'[\\'a\\',1]':null}} | Nested[list=null, map=null, maybe=Optional.empty, set=null, any=null, more={Pair[a=a, b=1]=null}]
          Bean | {} | [none, 1, false, null, 0, []]
          Bean | {'id':7,'quantity':null,'open':true,'label':' x ','price':1.5,'tags':['t']} | [7, 0, true, x, 150, [t]]
          Created | {'unit':'kg','extra':9,'n':2} | 2kg9
          AllArgs | {'b':1,'a':'x'} | x2
          Snake | {'user_id':1,'userId':9,'keptAs':2} | Snake[userId=1, other=2]
          Paid | {'by':{'digits':4,'kind':'card'}} | Paid[by=Card[kind=card, digits=4]]
          Paid | {'by':{'kind':'cash'}} | Paid[by=Cash[]]
          """)
  void reads(String type, String body, String expected) throws Exception {
    assertThat(fold.on(type, body)).isEqualTo("{'seen':'" + expected + "'}");
    assertThat(fold.on("as " + type, body)).isEqualTo("{'seen':'" + expected + "'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Whole | {'i':1.9} | Field 'i' is "1.9", which is not an int
          Whole | {'I':3000000000} | Field 'I' is "3000000000", which is not an int
          Whole | {'l':9223372036854775808} | Field 'l' is "9223372036854775808", which is not a long
          Whole | {'l':1e999999999} | Field 'l' is "1e999999999", which is not a long
          Whole | {'i':''} | Field 'i' is "", which is not an int
          Whole | {'i':'١'} | Field 'i' is "١", which is not an int
          Whole | {'i':true} | Field 'i' is "true", which is not an int
          Whole | {'b':128} | Field 'b' is "128", which is not a byte
          Whole | [1] | The value is an array, which is not an object
          Real | {'d':1e400} | Field 'd' is "1e400", which is not a double
          Real | {'d':'NaN'} | Field 'd' is "NaN", which is not a double
          Real | {'f':1e39} | Field 'f' is "1.0E39", which is not a float
          Real | {'m':1e999999999} | Field 'm' is "1e999999999", which has more than the limit of 1000 digits
          Real | {'n':1e-999999999} | Field 'n' is "1e-999999999", which has more than the limit of 1000 digits
          Text | {'s':{}} | Field 's' is an object, which is not a string
          Text | {'b':1} | Field 'b' is "1", which is not true or false
          Text | {'color':'BLUE'} | Field 'color' is "BLUE", which is not one of [RED, blue]
          Time | {'at':'2023-02-29T00:00:00Z'} | Field 'at' is "2023-02-29T00:00:00Z", which is not an instant such as 2026-01-02T03:04:05Z
          Nested | {'list':[{},{'value':'x'}],'maybe':''} | Field 'list[1].value' is "x", which is not an int
          Nested | {'map':{'k':'RED'}} | Field 'map.k' is "k", which is not an int
          Nested | {'set':[null]} | Field 'set[0]' is null, which a TreeSet cannot hold
          Paid | {'by':{}} | Field 'by.kind' is missing, so the object's class is unknown
          Paid | {'by':{'kind':'card','digits':[]}} | Field 'by.digits' is an array, which is not an int
          """)
  void refusesByName(String type, String body, String message) {
    assertThatThrownBy(() -> fold.on(type, body)).hasMessage(message);
    assertThatThrownBy(() -> fold.on("as " + type, body)).hasMessage(message);
  }

  @Test
  void untypedBodiesAreReadByPath() throws Exception {
    assertThat(fold.on("Path", "{'s':1.50,'a':[0,{'b':'7'}]}"))
        .isEqualTo("{'seen':'[7, true, [a, s], 2, 1.50]'}");
    assertThat(fold.on("Path", "42")).isEqualTo("{'seen':'[-1, true, [], 0, -]'}");
    assertThatThrownBy(() -> fold.on("Path", "{'a':[0,{'b':0.5}]}"))
        .hasMessage("Field 'b' is \"0.5\", which is not an int");
  }
}
