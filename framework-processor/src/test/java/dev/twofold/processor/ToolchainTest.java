package dev.twofold.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.runtime.spi.ProjectionDefinition;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.spi.ToolProvider;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The processor among other processors, compilers and build tools. */
class ToolchainTest {
  private static final String COUNTER =
      "@FromAll @Projection(targets = Target.JVM) class %s { int n; @WhenAny void on() { n++; } }";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readsLombokClassesInEitherOrder(boolean lombokFirst) throws Exception {
    Build build = new Build(folder);
    Files.writeString(
        build.sources.resolve("lombok.config"), "lombok.jacksonized.jacksonVersion += 2");
    Processor lombok =
        Class.forName("lombok.launch.AnnotationProcessorHider$AnnotationProcessor")
            .asSubclass(Processor.class)
            .getConstructor()
            .newInstance();
    build.processors =
        () ->
            lombokFirst
                ? List.of(lombok, new TwofoldProcessor())
                : List.of(new TwofoldProcessor(), lombok);
    Fold fold =
        build
            .compile(
                "@lombok.Data class Opened { private String owner; private boolean isShared; }",
                "@lombok.Value @lombok.Builder @lombok.extern.jackson.Jacksonized class Paid { String from; @JsonProperty(\"sum\") long cents; }",
                """
                @FromAll @Projection(targets = Target.JVM) @lombok.Getter class Account {
                  private String text; private Paid last;
                  @When void on(Opened e) { text = e.getOwner() + e.isShared(); }
                  @When void on(Paid e) { last = e; }
                }
                """)
            .fold();
    fold.on("Paid", "{'sum':5,'from':'bo'}");

    assertThat(fold.on("Opened", "{'owner':'al','shared':true}"))
        .isEqualTo("{'text':'altrue','last':{'from':'bo','sum':5}}");
  }

  @Test
  void readsTypesFromAnotherJar() throws Exception {
    Build library =
        new Build(folder)
            .compile(
                "package lib; public record Sold(@JsonProperty(\"id\") @JsonAlias(\"sku\") String item, Price price) {}",
                """
                package lib; public final class Price {
                  private final BigDecimal amount; private final String currency;
                  public Price(BigDecimal amount, String currency) { this.amount = amount; this.currency = currency; }
                }
                """);
    Build build = new Build(folder);
    build.classPath.add(library.classes.toString());
    Fold fold =
        build
            .compile(
                "@FromAll @Projection(targets = Target.JVM) class P { lib.Sold last; @When void on(lib.Sold e) { last = e; } @WhenAny void any() {} }")
            .fold();
    fold.on("Sold", "{'sku':'x','price':{'currency':'EUR','amount':1.50}}");

    assertThat(fold.on("Other", "{}"))
        .isEqualTo("{'last':{'id':'x','price':{'amount':'1.50','currency':'EUR'}}}");
  }

  @Test
  void followsTheCodeOfAnEventInAnotherNamedModule() throws Exception {
    Build library = new Build(folder);
    library.compile(
        "package lib; public record Sold(int n) { public int weight() { return n * 731; } }");
    Path jar = folder.resolve("lib.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", library.classes.toString(), ".");
    Build build = new Build(folder);
    build.options.addAll(List.of("--module-path", jar.toString(), "--add-modules", "lib"));

    build.compile("@FromAll class P { int n; @When void on(lib.Sold e) { n += e.weight(); } }");

    assertThat(build.classes.resolve("META-INF/twofold/p.js")).content().contains("731");
  }

  @Test
  void waitsForTypesThatAnotherProcessorGenerates() throws Exception {
    Build build = new Build(folder);
    build.processors = () -> List.of(new LateGenerator(), new TwofoldProcessor());
    Fold fold =
        build
            .compile(
                "@FromAll @Projection(targets = Target.JVM) class P { List<Late> all = new ArrayList<>(); @When(Late.TYPE) void on(Late e) { all.add(e); } }")
            .fold();

    assertThat(fold.definition.handledTypes()).containsExactly("late");
    assertThat(fold.on("late", "{'n':1}")).isEqualTo("{'all':[{'n':1}]}");
  }

  @Test
  void findsTreesBehindABuildToolsWrapper() throws Exception {
    Build plain = new Build(folder).compile(COUNTER.formatted("P"));
    Build wrapped = new Build(folder);
    Processor processor = new TwofoldProcessor();
    InvocationHandler wrapping =
        (proxy, method, arguments) -> {
          if (method.getName().equals("init")) {
            ProcessingEnvironment real = (ProcessingEnvironment) arguments[0];
            arguments[0] =
                proxy(
                    ProcessingEnvironment.class, (self, call, values) -> call.invoke(real, values));
          }
          return method.invoke(processor, arguments);
        };
    wrapped.processors = () -> List.of(proxy(Processor.class, wrapping));

    assertThat(wrapped.compile(COUNTER.formatted("P")).definition().fingerprint())
        .isEqualTo(plain.definition().fingerprint());
  }

  @Test
  void eclipseGetsTheHandlerAndAWarningInPlaceOfTheScript() throws Exception {
    Build build = new Build(folder);
    List<Path> files =
        build.write(
            """
            package app; @FromAll public class P {
              record Added(@JsonProperty("qty") int quantity, List<String> tags) {}
              private int n; private Set<String> tags = new TreeSet<>();
              @When private void on(Added e) { n += e.quantity(); tags.addAll(e.tags()); }
            }
            """);
    StringWriter output = new StringWriter();
    EclipseCompiler compiler = new EclipseCompiler();
    try (var manager = compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
      List<String> options =
          List.of(
              "-25",
              "-d",
              build.classes.toString(),
              "-s",
              build.sources.toString(),
              "-cp",
              build.fullClassPath());
      var task =
          compiler.getTask(
              new PrintWriter(output),
              manager,
              null,
              options,
              null,
              manager.getJavaFileObjects(files.get(0).toFile()));
      task.setProcessors(List.of(new TwofoldProcessor()));
      assertThat(task.call()).as("%s", output).isTrue();
    }

    assertThat(output.toString()).contains("[TF190]");
    assertThat(build.classes.resolve("META-INF/twofold/p.js")).doesNotExist();
    assertThat(build.fold().on("Added", "{'qty':2,'tags':['b','a']}"))
        .isEqualTo("{'n':2,'tags':['a','b']}");
    assertThat(build.definition().fingerprint()).hasSize(32);
  }

  @Test
  void aPartialBuildKeepsOtherProjectionsListedAndDropsDeletedOnes() throws Exception {
    Build build = new Build(folder).compile(COUNTER.formatted("A"), COUNTER.formatted("B"));
    build.compile(COUNTER.formatted("C"));
    assertThat(build.definitions())
        .extracting(ProjectionDefinition::name)
        .containsExactly("a", "b", "c");

    for (String file : List.of("B.class", "Twofold_B.class")) {
      Files.delete(build.classes.resolve(file));
    }
    build.compile("class Unrelated {}");
    assertThat(build.definitions())
        .extracting(ProjectionDefinition::name)
        .containsExactly("a", "c");
    assertThat(
            build.diagnose("@FromAll @Projection(name = \"a\") class D { @WhenAny void on() {} }"))
        .singleElement()
        .asString()
        .contains("[TF107]");
  }

  @Test
  void aPartialBuildDeletesTheFilesOfARenamedOrDeletedProjection() throws Exception {
    String named =
        "@FromAll @Projection(name = \"%s\") %s class A { int n; @WhenAny void on() {} }";
    Build build = new Build(folder).compile(named.formatted("old", "@Table(\"t\")"));
    File generated = build.classes.resolve("META-INF/twofold").toFile();
    assertThat(generated.list()).contains("old.js", "old.sqlite.sql");

    Files.delete(build.classes.resolve("Twofold_A.class"));
    build.compile(named.formatted("new", ""));
    assertThat(generated.list())
        .containsExactlyInAnyOrder("manifest.json", "new.js", "new.events.json");

    Files.delete(build.classes.resolve("A.class"));
    build.compile("class Unrelated {}");
    assertThat(generated.list()).containsExactly("manifest.json");
  }

  @Test
  void drawsNoWarningUnderEveryLint() throws Exception {
    Build build = new Build(folder);
    build.options.set(0, "-Xlint:all,-path");
    build.options.add("-Werror");

    assertThat(build.compile(COUNTER.formatted("P")).fold().on("E", "{}")).isEqualTo("{'n':1}");
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            ToolchainTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private static final class LateGenerator extends AbstractProcessor {
    private boolean isDone;

    @Override
    public Set<String> getSupportedAnnotationTypes() {
      return Set.of("*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!isDone) {
        isDone = true;
        try (Writer out = processingEnv.getFiler().createSourceFile("Late").openWriter()) {
          out.write("record Late(int n) { static final String TYPE = \"late\"; }");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }
}
