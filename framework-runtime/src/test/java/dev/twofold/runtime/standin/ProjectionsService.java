package dev.twofold.runtime.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.NullValue;
import com.google.protobuf.Struct;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.Value;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.CreateReq;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.CreateResp;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.DeleteReq;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.DeleteResp;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.DisableReq;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.DisableResp;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.EnableReq;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.EnableResp;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.ResetReq;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.ResetResp;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.ResultReq;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.ResultResp;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.StateReq;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.StateResp;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.StatisticsReq;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.StatisticsResp;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.UpdateReq;
import io.kurrent.dbclient.proto.projections.Projectionmanagement.UpdateResp;
import io.kurrent.dbclient.proto.projections.ProjectionsGrpc;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Projection management, which reads requests by the server's field numbers, not the client's. */
final class ProjectionsService extends ProjectionsGrpc.ProjectionsImplBase {
  final Map<String, Deployed> deployed = new TreeMap<>();
  ScriptEngine scripts =
      (query, engine, states) -> {
        throw new IllegalStateException("This stand-in has no script engine");
      };
  KurrentStandIn.Mode mode = KurrentStandIn.Mode.ALL;
  boolean failsNextReset;

  private final Log log;
  private final Faults faults;
  private final Map<String, Map<String, String>> statesOfV2 = new HashMap<>();
  private final Set<String> beingFreed = new HashSet<>();

  ProjectionsService(Log log, Faults faults) {
    this.log = log;
    this.faults = faults;
    Deployed categories = new Deployed(log, Deployed.BY_CATEGORY, 1, "", new HashMap<>());
    deployed.put(categories.name, categories);
    log.watchers.add(() ->
        deployed.values().stream()
            .filter(this::mayRun)
            .forEach(each -> each.run(scripts, categories.enabled)));
  }

  private boolean mayRun(Deployed projection) {
    return mode != KurrentStandIn.Mode.SYSTEM || projection.name.startsWith("$");
  }

  @Override
  public void create(CreateReq request, StreamObserver<CreateResp> out) {
    CreateReq.Options options = request.getOptions();
    String name = options.getContinuous().getName();
    answer(
        out,
        () -> {
          if (deployed.containsKey(name) || beingFreed.remove(name)) {
            throw Status.ALREADY_EXISTS.asRuntimeException();
          }
          int engine = field(options.getUnknownFields(), 5).getVarintList().contains(2L) ? 2 : 1;
          Deployed created =
              new Deployed(
                  log,
                  name,
                  engine,
                  options.getQuery(),
                  engine == 2
                      ? statesOfV2.computeIfAbsent(name, _ -> new HashMap<>())
                      : new HashMap<>());
          // Field 2, whatever the client calls it.
          created.emits = options.getContinuous().getTrackEmittedStreams();
          created.enabled = true;
          deployed.put(name, created);
          created.save(properties(options.getUnknownFields(), 6), false);
          return List.of(CreateResp.getDefaultInstance());
        });
  }

  @Override
  public void update(UpdateReq request, StreamObserver<UpdateResp> out) {
    UpdateReq.Options options = request.getOptions();
    answer(
        out,
        () -> {
          Deployed projection = find(options.getName());
          projection.unload();
          projection.query = options.getQuery();
          projection.emits = options.getEmitEnabled();
          projection.save(properties(options.getUnknownFields(), 5), false);
          return List.of(UpdateResp.getDefaultInstance());
        });
  }

  @Override
  public void enable(EnableReq request, StreamObserver<EnableResp> out) {
    change(
        request.getOptions().getName(),
        out,
        EnableResp.getDefaultInstance(),
        each -> {
          each.enabled = true;
          each.fault = null;
        });
  }

  @Override
  public void disable(DisableReq request, StreamObserver<DisableResp> out) {
    change(
        request.getOptions().getName(),
        out,
        DisableResp.getDefaultInstance(),
        each -> each.enabled = false);
  }

  @Override
  public void reset(ResetReq request, StreamObserver<ResetResp> out) {
    change(
        request.getOptions().getName(),
        out,
        ResetResp.getDefaultInstance(),
        each -> {
          if (failsNextReset) {
            failsNextReset = false;
            throw Status.UNAVAILABLE.asRuntimeException();
          }
          each.reset();
        });
  }

  @Override
  public void delete(DeleteReq request, StreamObserver<DeleteResp> out) {
    answer(
        out,
        () -> {
          Deployed projection = find(request.getOptions().getName());
          if (projection.enabled && projection.fault == null) {
            throw Status.FAILED_PRECONDITION.asRuntimeException();
          }
          deployed.remove(projection.name);
          beingFreed.add(projection.name);
          projection.unload();
          projection.save("", true);
          return List.of(DeleteResp.getDefaultInstance());
        });
  }

  @Override
  public void statistics(StatisticsReq request, StreamObserver<StatisticsResp> out) {
    StatisticsReq.Options options = request.getOptions();
    answer(
        out,
        () ->
            deployed.values().stream()
                .filter(each -> !options.hasName() || each.name.equals(options.getName()))
                .map(each ->
                    StatisticsResp.newBuilder()
                        .setDetails(
                            StatisticsResp.Details.newBuilder()
                                .setName(each.name)
                                .setEffectiveName(each.name)
                                .setMode("Continuous")
                                .setStatus(status(each))
                                .setStateReason(Objects.requireNonNullElse(each.fault, ""))
                                .setProgress(each.engine == 1 ? 100 : 0))
                        .build())
                .toList());
  }

  private String status(Deployed projection) {
    if (projection.fault != null) {
      return projection.enabled ? "Faulted (Enabled)" : "Faulted";
    }
    return projection.enabled && mayRun(projection) ? "Running" : "Stopped";
  }

  @Override
  public void state(StateReq request, StreamObserver<StateResp> out) {
    StateReq.Options options = request.getOptions();
    answer(
        out,
        () ->
            List.of(
                StateResp.newBuilder()
                    .setState(value(find(options.getName()).states, options.getPartition()))
                    .build()));
  }

  @Override
  public void result(ResultReq request, StreamObserver<ResultResp> out) {
    ResultReq.Options options = request.getOptions();
    answer(
        out,
        () ->
            List.of(
                ResultResp.newBuilder()
                    .setResult(value(find(options.getName()).results, options.getPartition()))
                    .build()));
  }

  private static Value value(Map<String, String> byPartition, String partition) {
    try {
      return value(new ObjectMapper().readTree(byPartition.getOrDefault(partition, "{}")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every number becomes a double, and keys lose their order. */
  private static Value value(JsonNode json) {
    Value.Builder value = Value.newBuilder();
    switch (json.getNodeType()) {
      case OBJECT -> {
        Struct.Builder fields = value.getStructValueBuilder();
        json.propertyStream()
            .sorted(Map.Entry.<String, JsonNode>comparingByKey().reversed())
            .forEach(field -> fields.putFields(field.getKey(), value(field.getValue())));
      }
      case ARRAY ->
          value
              .getListValueBuilder()
              .addAllValues(json.valueStream().map(ProjectionsService::value).toList());
      case NUMBER -> value.setNumberValue(json.doubleValue());
      case BOOLEAN -> value.setBoolValue(json.booleanValue());
      case STRING -> value.setStringValue(json.textValue());
      default -> value.setNullValue(NullValue.NULL_VALUE);
    }
    return value.build();
  }

  private UnknownFieldSet.Field field(UnknownFieldSet fields, int number) {
    return mode == KurrentStandIn.Mode.OLD_SERVER
        ? UnknownFieldSet.Field.getDefaultInstance()
        : fields.getField(number);
  }

  private String properties(UnknownFieldSet fields, int number) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    try {
      Struct.parseFrom(
              UnknownFieldSet.newBuilder()
                  .addField(1, field(fields, number))
                  .build()
                  .toByteString())
          .getFieldsMap()
          .forEach((key, value) -> json.put(key, value.getStringValue()));
    } catch (InvalidProtocolBufferException e) {
      throw new UncheckedIOException(e);
    }
    return json.isEmpty() ? "" : json.toString();
  }

  Deployed find(String name) {
    return Optional.ofNullable(deployed.get(name))
        .orElseThrow(Status.NOT_FOUND::asRuntimeException);
  }

  private <T> void change(
      String name, StreamObserver<T> out, T response, Consumer<Deployed> change) {
    answer(
        out,
        () -> {
          change.accept(find(name));
          find(name).save("", false);
          return List.of(response);
        });
  }

  private <T> void answer(StreamObserver<T> out, Supplier<List<T>> work) {
    synchronized (log) {
      if (faults.refusal != null || mode == KurrentStandIn.Mode.NONE) {
        out.onError(Objects.requireNonNullElse(faults.refusal, Status.UNIMPLEMENTED).asException());
      } else if (mode != KurrentStandIn.Mode.FOLLOWER) {
        try {
          work.get().forEach(out::onNext);
          out.onCompleted();
        } catch (StatusRuntimeException refusal) {
          out.onError(refusal);
        }
      }
    }
  }
}
