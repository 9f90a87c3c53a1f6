package dev.twofold.conformance.fuzz;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twofold.conformance.HandlerPack;
import dev.twofold.conformance.TestResources;
import dev.twofold.conformance.fuzz.Scope.Access;
import dev.twofold.testing.internal.host.Documents;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes a handler and its events from a seed. */
final class RandomHandlers {
  /** The state's fields, and the types and methods that all handlers share. */
  static final String COMMON = TestResources.read(RandomHandlers.class, "common.txt");

  private static final int EVENTS = 4;
  private static final List<Integer> EDGE_INTS =
      List.of(
          0, 1, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, 2_000_000_000, -2_000_000_000, 65_536);
  private static final List<Long> EDGE_LONGS =
      List.of(
          0L,
          -1L,
          1L << 31,
          -(1L << 31),
          (1L << 53) - 1,
          (1L << 53) + 1,
          Long.MAX_VALUE,
          Long.MIN_VALUE);
  private static final List<Double> EDGE_DOUBLES =
      List.of(0.0, 0.5, -0.5, 2.5, 0.1, 1e-9, 3e9, 1e19, -1e300);
  private static final List<String> TEXTS =
      List.of(
          "",
          "a",
          "ab",
          "10",
          "9",
          " padded ",
          "a,b,,",
          "Éa",
          "__proto__",
          "toString",
          "q\"\\`",
          "中文",
          "-12");

  private static final Scope HANDLER_SCOPE =
      new Scope(
          Stream.of(
                  variables(
                      Access.FIELD,
                      "int whole",
                      "long big",
                      "short small",
                      "byte tiny",
                      "boolean flag",
                      "Integer maybe",
                      "String text",
                      "BigDecimal money",
                      "Color color"),
                  variables(
                      Access.UNCAPTURED,
                      "int mark(0)",
                      "long nextLong()",
                      "double nextDouble()",
                      "boolean nextFlag()",
                      "char nextChar()",
                      "String nextText()",
                      "Integer nextBoxed()",
                      "BigDecimal nextDecimal()",
                      "Color nextColor()",
                      "Point nextPoint()",
                      "Shape nextShape()",
                      "List<Integer> nextList()"),
                  variables(
                      Access.FINAL,
                      "this this",
                      "int e.i()",
                      "int e.j()",
                      "long e.l()",
                      "double e.d()",
                      "float e.f()",
                      "short e.s()",
                      "byte e.b()",
                      "char e.c()",
                      "boolean e.z()",
                      "String e.t()",
                      "Integer e.boxed()",
                      "BigDecimal e.m()",
                      "Color e.color()",
                      "List<Integer> e.ns()",
                      "List<String> e.words()"))
              .flatMap(Function.identity())
              .toList());

  private RandomHandlers() {}

  private static Stream<Scope.Variable> variables(Access access, String... declarations) {
    return Stream.of(declarations)
        .map(each -> each.split(" ", 2))
        .map(words -> new Scope.Variable(words[1], words[0], access));
  }

  static HandlerPack.Member fromSeed(long seed) {
    Dice dice = new Dice(seed);
    CodeGenerator generator = new CodeGenerator(dice);
    String type = "h" + seed;
    StringBuilder code = new StringBuilder();
    for (int i = dice.between(0, 2); i > 0; i--) {
      code.append(generator.helper(type + "helper" + i)).append('\n');
    }
    code.append(
        "@When(\"%s\") void %1$s(In e) {\n%s}"
            .formatted(type, generator.handlerBody(HANDLER_SCOPE)));
    return new HandlerPack.Member(
        type, code.toString(), dice.several(EVENTS, EVENTS, () -> body(dice)));
  }

  private static String body(Dice dice) {
    ObjectNode body =
        Documents.MAPPER
            .createObjectNode()
            .put("i", anInt(dice))
            .put("j", anInt(dice))
            .put(
                "l",
                dice.oneIn(4)
                    ? dice.pick(EDGE_LONGS).longValue()
                    : dice.anyLong() >> dice.between(0, 63))
            .put(
                "d",
                dice.oneIn(3)
                    ? dice.pick(EDGE_DOUBLES).doubleValue()
                    : dice.between(-100_000, 100_000) / 100.0)
            .put("f", dice.between(-1000, 1000) / 10f)
            .put("s", (short) anInt(dice))
            .put("b", (byte) anInt(dice))
            .put("c", dice.pick(List.of("a", "b", "0", "Z", " ", "é")))
            .put("z", dice.oneIn(2))
            .put("t", dice.oneIn(50) ? null : dice.pick(TEXTS))
            .put("boxed", dice.oneIn(12) ? null : anInt(dice))
            .put("m", BigDecimal.valueOf(dice.anyLong() >> dice.between(0, 63), dice.between(0, 4)))
            .put("color", dice.pick(List.of("RED", "GREEN", "BLUE")));
    body.putPOJO("ns", dice.several(0, 4, () -> anInt(dice)));
    body.putPOJO("words", dice.several(0, 3, () -> dice.pick(TEXTS)));
    return body.toString();
  }

  private static int anInt(Dice dice) {
    return dice.oneIn(4)
        ? dice.pick(EDGE_INTS)
        : (int) dice.anyLong() >> dice.pick(List.of(0, 12, 24, 28, 28));
  }
}
