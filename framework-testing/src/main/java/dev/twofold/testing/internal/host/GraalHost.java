package dev.twofold.testing.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.runtime.model.SourceEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.ResourceLimits;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;

/** Runs a script on embedded GraalJS, inside an imitation of KurrentDB's engine. */
public final class GraalHost implements Host {
  /** About what the server gets through in the 250 ms that it allows for a call. */
  private static final long MAX_STATEMENTS = 2_000_000;

  private static final String IMITATION_NAME = "engine.js";
  private static final Source IMITATION = readImitation();
  private static final ResourceLimits LIMITS =
      ResourceLimits.newBuilder()
          .statementLimit(MAX_STATEMENTS, source -> !source.getName().equals(IMITATION_NAME))
          .build();

  // Shared, so that the imitation is parsed once.
  private static final Engine GRAAL =
      Engine.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build();
  private static final DateTimeFormatter CREATED =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  // GraalJS needs many Java frames for each call, and must not give out before the engine would.
  private static final long STACK_BYTES = 64L << 20;
  private static final Executor DEEP_STACKS =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("twofold-script").daemon().stackSize(STACK_BYTES).factory());

  private final Reloading reloading;
  private final Context context;
  private final Value imitation;
  private final ServerReader reader;

  /**
   * Loads a script.
   *
   * @throws HostException if the engine would refuse it
   */
  public GraalHost(Script script, Reloading reloading) {
    this.reloading = reloading;
    context =
        Context.newBuilder("js")
            .engine(GRAAL)
            .resourceLimits(LIMITS)
            .option("js.ecmascript-version", "2023")
            .option("js.intl-402", "false")
            .option("js.strict", "true")
            .allowExperimentalOptions(true)
            .build();
    try {
      imitation =
          context
              .eval(IMITATION)
              .execute(reloading == Reloading.AFTER_EACH_EVENT, script.engineVersion());
      context.eval(Source.newBuilder("js", script.text(), "projection.js").buildLiteral());
      reader =
          new ServerReader(
              Documents.parse(imitation.invokeMember("describe").asString()), script.engine());
    } catch (PolyglotException e) {
      context.close(true);
      throw new HostException(
          "The script of " + script.name() + " does not load: " + e.getMessage(), e);
    }
  }

  private static Source readImitation() {
    try {
      return Source.newBuilder("js", requireNonNull(GraalHost.class.getResource(IMITATION_NAME)))
          .name(IMITATION_NAME)
          .encoding(UTF_8)
          .build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String name() {
    return reloading == Reloading.NEVER ? "script" : "script, restarted";
  }

  @Override
  public Step apply(SourceEvent event) {
    return reader
        .withhold(event)
        .orElseGet(() -> CompletableFuture.supplyAsync(() -> deliver(event), DEEP_STACKS).join());
  }

  /** Returns a partition's state as the engine stores it. The empty key holds any shared state. */
  public Optional<String> stored(String partition) {
    return Optional.ofNullable(imitation.invokeMember("stored", partition).asString());
  }

  /** Carries on from a state that another run stored. */
  public void restore(String partition, String state) {
    imitation.invokeMember("restore", partition, state);
  }

  private Step deliver(SourceEvent event) {
    context.resetLimits();
    try {
      Value step =
          ServerReader.deletedStream(event)
              .map(stream -> imitation.invokeMember("handleDeletion", stream))
              .orElseGet(() -> handle(event));
      return step.isNull()
          ? new Step.Skipped("the script gives it no partition")
          : toStep(Documents.parse(step.asString()));
    } catch (PolyglotException e) {
      return new Step.Failed(
          e.isResourceExhausted()
              ? "The script needs more time or memory than KurrentDB allows for one event: "
                  + e.getMessage()
              : e.toString());
    }
  }

  private Value handle(SourceEvent event) {
    return imitation.invokeMember(
        "handle",
        event.streamId(),
        event.eventType(),
        (double) event.sequenceNumber(),
        event.eventId().toString(),
        CREATED.format(event.created()),
        event.body().length == 0 ? null : event.bodyText(),
        event.metadata().length == 0 ? null : event.metadataText());
  }

  private static Step toStep(JsonNode step) {
    if (step.has("fault")) {
      return new Step.Failed(step.get("fault").asText());
    }
    JsonNode state = Documents.visibleState(step.path("state"));
    return new Step.Applied(
        step.path("partition").asText(),
        state,
        Documents.visibleState(step.path("shared")),
        state.isMissingNode() ? state : step.path("result"),
        step.path("emitted").valueStream().map(Emitted::fromJson).toList(),
        step.path("logs").valueStream().map(JsonNode::asText).toList());
  }

  @Override
  public void close() {
    context.close(true);
  }
}
