package dev.twofold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.conformance.Checkout;
import dev.twofold.conformance.InstalledGaffer;
import dev.twofold.runtime.Deployer;
import dev.twofold.runtime.deploy.OnChange;
import dev.twofold.runtime.deploy.Plan;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.standin.KurrentStandIn;
import dev.twofold.testing.internal.compile.ProjectionLoader;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.Fixtures;
import io.kurrent.dbclient.KurrentDBProjectionManagementClient;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class DeployTest {
  private static final String COUNTER =
      """
      @FromAll @Projection(name = "TAG") public class P {
        int count;
        @When("TAG") void on() { count += 1; }
      }
      """;
  private static final String EMITTER =
      COUNTER.replace(
          "on() {",
          "on(Context context) { context.emit(\"TAG-out\", \"Seen\", Map.of(\"n\", count));");

  @RegisterExtension final ServerFixture server = new ServerFixture();
  private final String name = server.names.of("own");

  @TempDir Path folder;

  /** Builds a projection whose name and event type are this test's own, and returns the classes. */
  private Path build(String code) throws IOException {
    Path project = Files.createTempDirectory(folder, "project");
    Path sources =
        Cli.source(
            project.resolve("src"), "P", "import java.util.*;\n" + code.replace("TAG", name));
    Cli.twofold("build", "--source", sources, "--out", project.resolve("out")).output();
    return project.resolve("out");
  }

  private Cli deploy(Path classes, String... options) {
    return server.twofold(
        Stream.concat(Stream.of("deploy", "--classpath", classes, "--yes"), Stream.of(options))
            .toArray());
  }

  private void count(int events) {
    IntStream.range(0, events).forEach(i -> server.append("own-1", name, "{}"));
  }

  private static String onV2(String code) {
    return code.replace("name = ", "engine = Engine.V2, name = ");
  }

  @Test
  void deployReadChangeDiffRedeployAndRollBack() throws Exception {
    for (SourceEvent event : Fixtures.read(Cli.CARTS)) {
      server.append(event.streamId(), name, event.bodyText());
    }
    String xbox =
        Files.readString(
                    Checkout.file(
                        "examples/src/main/java/dev/twofold/examples/carts/XboxOneSCounter.java"))
                .replaceAll("(?m)^(package|import) .*", "")
                .replace(
                    "public class XboxOneSCounter", "@Projection(name = \"TAG\") public class P")
                .replace("@When", "@When(\"TAG\")")
            + "record ItemAdded(String description) {}";
    Path first = build(xbox);
    Path second =
        build(
            xbox.replace("int count;", "int count; int items;")
                .replace("item) {", "item) { items++;"));

    assertThat(deploy(first, "--dry-run")).isEqualTo(new Cli(3, name + ": create\n", ""));
    assertThat(deploy(first).output()).contains("create", "Running");
    server.awaitState("{\"count\":3}", name);
    assertThat(deploy(first, "--reset").output()).contains("unchanged");
    assertThat(deploy(first, "--dry-run").status()).isZero();

    assertThat(server.twofold("diff", "--classpath", second).output())
        .contains("the logic differs", "--- deployed/", "@@ -")
        .containsPattern("\n\\+.*items")
        .doesNotContain("drift");
    assertThat(deploy(second).failure(1)).contains("--reset", "--keep-state");
    assertThat(deploy(second, "--keep-state").failure(1)).contains("would lack items int");
    deploy(second, "--reset").output();
    server.awaitState("{\"count\":3,\"items\":7}", name);

    assertThat(server.twofold("rollback", name, "--yes").failure(1)).contains("--reset");
    server.twofold("rollback", name, "--yes", "--reset").output();
    server.awaitState("{\"count\":3}", name);
    assertThat(server.twofold("history", name).output()).hasLineCount(3).contains("same as 1");
    assertThat(deploy(first).output()).contains("unchanged");

    assertThat(deploy(build("\n// A remark.\n\n" + xbox.replace("{\n", "{\n\n"))).output())
        .containsAnyOf("update, with the same logic", "unchanged");
    server.awaitState("{\"count\":3}", name);
  }

  @Test
  void keepsStateDisablesEnablesAndDeletes() throws IOException {
    count(2);
    deploy(build(COUNTER)).output();
    server.awaitState("{\"count\":2}", name);
    assertThat(server.twofold("disable", name).output()).contains("Stopped");
    count(1);
    Path tens = build(COUNTER.replace("+= 1", "+= 10"));
    assertThat(deploy(tens, "--keep-state").output()).contains("It is disabled", "Stopped");
    server.twofold("enable", name).output();
    server.awaitState("{\"count\":12}", name);
    assertThat(
            server.twofold("status", name, "--json").json().at("/" + name + "/running").asBoolean())
        .isTrue();

    server.twofold("delete", name, "--yes").output();
    assertThat(server.twofold("state", name).failure(1)).contains("not deployed");
    deploy(tens).output();
    server.awaitState("{\"count\":30}", name);
  }

  @Test
  void reportsAsJson() throws IOException {
    Path classes = build(COUNTER);
    JsonNode planned = server.twofold("diff", "--classpath", classes, "--json").json().get(name);
    assertThat(planned.get("diff").asText()).contains("+fromAll()");

    JsonNode deployed = deploy(classes, "--json").json().get(name);
    assertThat(deployed.get("action").asText()).isEqualTo("create");
    assertThat(deployed.get("running").asBoolean()).isTrue();
    assertThat(server.twofold("history", name, "--json").json().get(name)).hasSize(1);
    assertThat(server.twofold("disable", name, "--json").json().get(name).get("running"))
        .hasToString("false");
  }

  @Test
  void aLiveRunAndARebuildSeeTheSameDeletions() throws IOException {
    Path classes =
        build(
            """
            @FromCategory("TAG") @ForEachStream @Projection(name = "TAG") public class P {
              int count;
              @When("TAG") void on() { count++; }
              @WhenDeleted void deleted() { count = -count; }
            }
            """);
    Object[] options = {"--classpath", classes, "--db", store(), "--json"};
    Object[] run =
        Stream.concat(Stream.of("run", "--until-caught-up"), Stream.of(options)).toArray();
    Stream.of("-soft", "-hard", "-hard", "-kept")
        .forEach(id -> server.append("own" + id, name, "{}"));
    server.twofold(run).output();
    server.client().deleteStream(name + "-soft").join();
    server.client().tombstoneStream(name + "-hard").join();

    JsonNode live = server.twofold(run).json();

    assertThat(live.findValues("count")).map(JsonNode::asInt).containsExactly(-2, 1, -1);
    assertThat(
            server
                .twofold(Stream.concat(Stream.of("rebuild"), Stream.of(options)).toArray())
                .json())
        .isEqualTo(live);
  }

  @Test
  void engineTwoCountsNothingTwiceAfterAResetOrADelete() throws IOException {
    count(2);
    deploy(build(onV2(COUNTER))).output();
    server.awaitState("{\"count\":2}", name);
    Path tens = build(onV2(COUNTER).replace("+= 1", "+= 10"));
    assertThat(deploy(tens, "--reset").output()).contains("(as " + name + "--2)");
    server.awaitState("{\"count\":20}", name);
    assertThat(deploy(tens).output()).contains("unchanged");

    server.twofold("delete", name, "--yes").output();
    server.twofold("rollback", name, 1, "--yes").output();
    server.awaitState("{\"count\":2}", name);
    assertThat(deploy(build(COUNTER), "--keep-state").failure(1))
        .contains("The engine has changed");
  }

  @Test
  void aScriptEmitsAndTheJvmThenDoesNot() throws IOException {
    count(2);
    Path classes = build(onV2(EMITTER));
    deploy(classes).output();
    server.awaitState("{\"count\":2}", name);

    assertThat(emitFromJvm(classes).failure(1)).contains("is deployed as a script");
    assertThat(deploy(build(onV2(EMITTER).replace("+= 1", "+= 2")), "--reset").failure(1))
        .contains("--emit-again");
    assertThat(server.bodies(name + "-out")).containsExactly("{\"n\":0}", "{\"n\":1}");
  }

  @Test
  void theJvmEmitsAndAScriptThenDoesNot() throws IOException {
    Path classes = build(EMITTER);
    for (int run = 0; run < 2; run++) {
      count(1);
      emitFromJvm(classes).output();
    }
    server.twofold("rebuild", "--classpath", classes, "--db", store(), "--emit").output();

    assertThat(server.bodies(name + "-out")).containsExactly("{\"n\":0}", "{\"n\":1}");
    assertThat(deploy(classes).failure(1)).contains("A JVM appends its events");
    server.twofold("delete", name, "--yes").output();
    assertThat(deploy(classes, "--dry-run").out()).doesNotContain("JVM");
  }

  private String store() {
    return "jdbc:sqlite:" + folder.resolve("store.db");
  }

  private Cli emitFromJvm(Path classes) {
    return server.twofold(
        "run", "--classpath", classes, "--db", store(), "--emit", "--until-caught-up");
  }

  @Test
  void theJvmPublishesResults() throws IOException {
    count(2);
    emitFromJvm(build(COUNTER.replace("@FromAll", "@FromAll @OutputState"))).output();

    assertThat(server.bodies("$projections-" + name + "-result"))
        .containsExactly("{\"count\":1}", "{\"count\":2}");
  }

  @Test
  void showsDriftAndTheReasonForAFault() throws IOException {
    Path classes = build(COUNTER);
    deploy(classes).output();
    KurrentDBProjectionManagementClient.from(server.client()).update(name, "fromAll(").join();

    assertThat(server.twofold("diff", "--classpath", classes).output())
        .contains("drift", "-fromAll(\n");
    assertThat(deploy(classes, "--reset").output()).contains("outside Twofold", "Running");
    assertThat(server.twofold("rollback", name, "--keep-state", "--yes").failure(1))
        .containsPattern("faulted on the server: \\S");
    assertThat(server.twofold("status", name).output()).contains("Faulted");
    assertThat(deploy(classes, "--keep-state").output()).contains("Running");
  }

  @Test
  void readsTypedStateThroughTheJavaApi() throws Exception {
    Path classes =
        build(
            """
            @FromAll @ForEachStream @Projection(name = "TAG") public class P {
              long big; java.math.BigDecimal sum = java.math.BigDecimal.ZERO;
              Map<String, Integer> seen = new TreeMap<>();
              record E(String key) {}
              @When("TAG") void on(E e) {
                big += 4_000_000_000_000_001L; sum = sum.add(new java.math.BigDecimal("0.10"));
                seen.put(e.key(), seen.size());
              }
              public String toString() { return big + " " + sum + " " + seen; }
            }
            """);
    server.append("own-1", name, "{\"key\":\"a\"}");
    server.append("own-1", name, "{\"key\":\"b\"}");
    try (ProjectionLoader loader = ProjectionLoader.of(List.of(classes));
        Deployer deployer = Deployer.connect(server.url())) {
      Class<?> type = loader.loadClass("shop.P");
      Plan plan = deployer.plan(type, OnChange.REFUSE);
      assertThat(deployer.apply(plan).isRunning()).isTrue();

      Awaitility.await()
          .untilAsserted(() ->
              assertThat(deployer.state(type, name + "-1").map(Object::toString))
                  .contains("8000000000000002 0.20 {a=0, b=1}"));
      assertThat(deployer.state(type, "unknown")).isEmpty();
      assertThatThrownBy(() -> deployer.apply(plan))
          .hasMessageContaining("since the plan was made");
    }
  }

  @Test
  void aResetThatWasCutOffIsFinishedByTheNextDeployment() throws IOException {
    KurrentStandIn standIn = server.standIn();
    count(2);
    deploy(build(COUNTER)).output();
    Path tens = build(COUNTER.replace("+= 1", "+= 10"));
    standIn.failNextReset();
    deploy(tens, "--reset").failure(1);

    deploy(tens).output();
    server.awaitState("{\"count\":20}", name);
    assertThat(deploy(tens).output()).contains("unchanged");
  }

  @Test
  void namesWhatTheServerLacks() throws IOException {
    KurrentStandIn standIn = server.standIn().mode(KurrentStandIn.Mode.NONE);
    assertThat(server.twofold("deploy", "pony-jump-count", "-y").failure(1))
        .contains("runs no projections");
    standIn.mode(KurrentStandIn.Mode.SYSTEM);
    assertThat(server.twofold("deploy", "pony-jump-count", "-y", "--timeout", 1).failure(1))
        .contains("RunProjections=All");
    standIn.mode(KurrentStandIn.Mode.FOLLOWER);
    assertThat(
            Cli.twofold("status", "--kurrentdb", server.url() + "&defaultDeadline=500").failure(1))
        .contains("Only a leader");
    standIn.mode(KurrentStandIn.Mode.OLD_SERVER);
    assertThat(deploy(build(onV2(COUNTER))).failure(1)).contains("has no engine V2");

    assertThat(server.twofold("deploy", "shopping-cart-counter", "-y").output())
        .contains("$by_category, which is off");
    server.twofold("enable", "$by_category").output();
    assertThat(server.twofold("deploy", "shopping-cart-counter").output())
        .doesNotContain("$by_category", "outside");
  }

  @Test
  void asksBeforeItChangesAnything() throws IOException {
    Path classes = build(COUNTER);
    InputStream original = System.in;
    try {
      for (String answer : List.of("", "n\n", "y\n")) {
        System.setIn(new ByteArrayInputStream(answer.getBytes(UTF_8)));
        assertThat(server.twofold("deploy", "--classpath", classes).err()).contains("[y/N]");
        assertThat(server.twofold("status", name).output().contains("Running"))
            .isEqualTo(answer.equals("y\n"));
      }
    } finally {
      System.setIn(original);
    }
  }

  @Test
  void gafferReadsTheServerAndUnderstandsWhatWasDeployed() throws Exception {
    assumeTrue(InstalledGaffer.find().isPresent(), "gaffer is not installed");
    count(3);
    Path classes = build(EMITTER);
    deploy(classes).output();

    assertThat(gaffer(classes, "dev", name, "--until-caught-up")).contains("{\"count\":3}");
    assertThat(gaffer(classes, "status", name)).contains("running", "in-sync", "twofold");
    assertThat(Documents.parse(gaffer(classes, "diff", name)).findPath("drift").asText())
        .isEqualTo("in-sync");
    Path changed = build(EMITTER.replace("+= 1", "+= 2"));
    assertThat(Documents.parse(gaffer(changed, "diff", name)).findPath("drift").asText())
        .isEqualTo("drifted");
  }

  private String gaffer(Path project, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(List.of(InstalledGaffer.find().orElseThrow().toString()));
    command.addAll(List.of(arguments));
    command.addAll(List.of("--json", "--connection", server.url()));
    Path out = project.resolve("out.txt");
    Path err = project.resolve("err.txt");
    Process process =
        new ProcessBuilder(command)
            .directory(project.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      assertThat(process.waitFor(30, TimeUnit.SECONDS)).as("gaffer ends").isTrue();
      assertThat(process.exitValue()).as(Files.readString(err)).isZero();
      return Files.readString(out);
    } finally {
      process.destroyForcibly();
    }
  }
}
