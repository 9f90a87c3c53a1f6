package dev.twofold.runtime.internal.kurrent;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Struct;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.Value;
import dev.twofold.annotations.Engine;
import dev.twofold.runtime.deploy.ScriptStatus;
import dev.twofold.runtime.deploy.ServerScript;
import dev.twofold.runtime.model.TwofoldException;
import io.grpc.Status;
import io.kurrent.dbclient.DeleteProjectionOptions;
import io.kurrent.dbclient.GetProjectionResultOptions;
import io.kurrent.dbclient.GetProjectionStateOptions;
import io.kurrent.dbclient.KurrentDBProjectionManagementClient;
import io.kurrent.dbclient.ReadStreamOptions;
import io.kurrent.dbclient.RecordedEvent;
import io.kurrent.dbclient.UpdateProjectionOptions;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.CreateReq;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.UpdateReq;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A server's management of projections, one call at a time. A failed call is not repeated. */
public final class ScriptService implements AutoCloseable {
  private static final int PAGE = 50;

  // The server's field numbers, which the client's protocol files lack or misname.
  private static final int CREATE_ENGINE = 5;
  private static final int CREATE_PROPERTIES = 6;
  private static final int UPDATE_PROPERTIES = 5;

  /** The server stored a projection's settings, as it does after every command. */
  public record Saved(JsonNode settings, JsonNode properties, Instant time) {}

  private final Server server;
  private @Nullable ClientSession session;

  public ScriptService(String connectionString) {
    server = new Server(connectionString);
  }

  public List<ScriptStatus> statuses() {
    return call("list projections", ClientSession::scripts).stream()
        .map(script ->
            new ScriptStatus(
                ScriptNames.projectionOf(script.getName()),
                script.getName(),
                script.getStatus(),
                script.getStateReason(),
                script.getProgress()))
        .toList();
  }

  /** Returns all that was ever stored under a name, oldest first. */
  public List<Saved> saved(String name) {
    String stream = "$projections-" + name;
    return call(
        "read " + stream,
        opened -> {
          List<Saved> all = new ArrayList<>();
          ReadStreamOptions options = ReadStreamOptions.get().fromStart().maxCount(PAGE);
          for (var page = opened.read(stream, options);
              !page.isEmpty();
              page = opened.read(stream, options)) {
            for (RecordedEvent event : page) {
              if (event.getEventType().equals("$ProjectionUpdated")) {
                all.add(
                    new Saved(
                        Records.json(event.getEventData()),
                        Records.json(event.getUserMetadata()),
                        event.getCreated()));
              }
            }
            options = options.fromRevision(page.get(page.size() - 1).getRevision() + 1);
          }
          return all;
        });
  }

  /** Returns false if the name is taken. A deleted script gives its name up only after a while. */
  public boolean create(String name, ServerScript script, Map<String, String> properties) {
    UnaryOperator<Object> edit =
        request -> {
          CreateReq.Builder create = ((CreateReq) request).toBuilder();
          create
              .getOptionsBuilder()
              .mergeUnknownFields(fields(CREATE_PROPERTIES, properties))
              .mergeUnknownFields(
                  UnknownFieldSet.newBuilder()
                      .mergeVarintField(CREATE_ENGINE, script.engine() == Engine.V2 ? 2 : 1)
                      .build())
              .getContinuousBuilder()
              // The server reads this field as emit_enabled.
              .setTrackEmittedStreams(script.emits());
          return create.build();
        };
    return call(
        "create " + name,
        opened -> {
          try {
            opened.manage(client -> done(client.create(name, script.query())), edit);
            return true;
          } catch (Lost lost) {
            if (lost.status.getCode() == Status.Code.ALREADY_EXISTS
                || String.valueOf(lost.status.getDescription()).contains("received Conflict")) {
              return false;
            }
            throw lost;
          }
        });
  }

  public void update(String name, ServerScript script, Map<String, String> properties) {
    UpdateProjectionOptions options = UpdateProjectionOptions.get().emitEnabled(script.emits());
    call(
        "update " + name,
        opened ->
            opened.manage(
                client -> done(client.update(name, script.query(), options)),
                request -> {
                  UpdateReq.Builder update = ((UpdateReq) request).toBuilder();
                  update
                      .getOptionsBuilder()
                      .mergeUnknownFields(fields(UPDATE_PROPERTIES, properties));
                  return update.build();
                }));
  }

  /** Encodes a {@code map<string, Value>}, which is also what a {@code Struct} holds in field 1. */
  private static UnknownFieldSet fields(int number, Map<String, String> properties) {
    Struct.Builder map = Struct.newBuilder();
    properties.forEach(
        (key, text) -> map.putFields(key, Value.newBuilder().setStringValue(text).build()));
    try {
      return UnknownFieldSet.newBuilder()
          .addField(number, UnknownFieldSet.parseFrom(map.build().toByteString()).getField(1))
          .build();
    } catch (InvalidProtocolBufferException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void enable(String name) {
    manage("enable " + name, client -> done(client.enable(name)));
  }

  /** Stops a script with a checkpoint, so that it repeats nothing when enabled. */
  public void disable(String name) {
    manage("disable " + name, client -> done(client.disable(name)));
  }

  public void reset(String name) {
    manage("reset " + name, client -> done(client.reset(name)));
  }

  public void delete(String name) {
    DeleteProjectionOptions options =
        DeleteProjectionOptions.get().deleteCheckpointStream().deleteStateStream();
    manage("delete " + name, client -> done(client.delete(name, options)));
  }

  public JsonNode state(String name, String partition) {
    GetProjectionStateOptions options = GetProjectionStateOptions.get().partition(partition);
    return manage(
        "read the state of " + name, client -> client.getState(name, JsonNode.class, options));
  }

  public JsonNode result(String name, String partition) {
    GetProjectionResultOptions options = GetProjectionResultOptions.get().partition(partition);
    return manage(
        "read the result of " + name, client -> client.getResult(name, JsonNode.class, options));
  }

  /** Returns whether a JVM has said that it appends this projection's events. */
  public boolean jvmEmits(String projection) {
    return call("see who emits for " + projection, opened -> EmitClaim.exists(opened, projection));
  }

  public void forgetJvm(String projection) {
    call(
        "note that no JVM emits for " + projection,
        opened -> {
          EmitClaim.set(opened, projection, false);
          return projection;
        });
  }

  private static CompletableFuture<Boolean> done(CompletableFuture<?> call) {
    return call.thenApply(answer -> true);
  }

  private <T> T manage(
      String attempt, Function<KurrentDBProjectionManagementClient, CompletableFuture<T>> call) {
    return call(attempt, opened -> opened.manage(call, UnaryOperator.identity()));
  }

  private synchronized <T> T call(String attempt, ClientSession.Work<T> work) {
    try {
      return work.run(leaderSession());
    } catch (InterruptedException e) {
      close();
      Thread.currentThread().interrupt();
      throw new TwofoldException("Interrupted while waiting", e);
    } catch (Lost lost) {
      close();
      String advice =
          switch (lost.status.getCode()) {
            case UNIMPLEMENTED -> "It runs no projections: start it with RunProjections=All.";
            case DEADLINE_EXCEEDED -> "Only a leader that has finished starting answers.";
            default -> {
              server.rethrowIfFinal(lost, attempt, "Add the user to $admins");
              yield "Run the same command again to carry on.";
            }
          };
      throw new TwofoldException(
          server + " failed to " + attempt + " (" + lost.getMessage() + "). " + advice, lost);
    }
  }

  /** A follower ignores questions about projections, but answers a read by naming the leader. */
  private ClientSession leaderSession() throws Lost, InterruptedException {
    ClientSession open = session == null ? server.newLeaderSession() : session;
    session = open;
    try {
      open.probe();
      return open;
    } catch (Lost lost) {
      if (!server.redirect(lost)) {
        throw lost;
      }
      close();
      session = server.newLeaderSession();
      return session;
    }
  }

  @Override
  public synchronized void close() {
    if (session != null) {
      session.close();
      session = null;
    }
  }

  @Override
  public String toString() {
    return server.toString();
  }
}
