package dev.twofold.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import dev.twofold.annotations.Engine;
import dev.twofold.annotations.Target;
import dev.twofold.runtime.codec.Output;
import dev.twofold.runtime.spi.ColumnType;
import dev.twofold.runtime.spi.Decoder;
import dev.twofold.runtime.spi.Effects;
import dev.twofold.runtime.spi.Event;
import dev.twofold.runtime.spi.Handler;
import dev.twofold.runtime.spi.Partitioning;
import dev.twofold.runtime.spi.ProjectionDefinition;
import dev.twofold.runtime.spi.Selector;
import dev.twofold.runtime.spi.TableSchema;
import dev.twofold.runtime.standin.Names;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;

/**
 * A projection written as the processor would generate it, with switches for what tests vary. Its
 * total depends on the order of events, so a lost, doubled or swapped one shows.
 */
final class Accounts implements ProjectionDefinition<Accounts.Account> {
  static final TableSchema TABLE =
      new TableSchema(
          "accounts",
          List.of(new TableSchema.Column("stream_id", "", ColumnType.TEXT)),
          false,
          List.of(
              new TableSchema.Column("total", "total", ColumnType.BIGINT),
              new TableSchema.Column("note", "note", ColumnType.TEXT)),
          List.of(List.of("total")));

  static final class Account {
    long total;
    String note;
    int created;
  }

  record Body(long amount, String text) {}

  private static final Decoder<Body> BODY =
      json -> {
        long amount = 0;
        String text = null;
        for (String name; (name = json.nextFieldName()) != null; ) {
          json.nextToken();
          switch (name) {
            case "amount" -> amount = json.getLongValue();
            case "text" -> text = json.getText();
            default -> json.skipChildren();
          }
        }
        return new Body(amount, text);
      };

  String name = "accounts";
  String fingerprint = "v1";
  Selector selector = Selector.categories("account");
  Partitioning partitioning = Partitioning.BY_STREAM;
  Set<String> types = Set.of("Added", "Noted", "Closed", "Forwarded", "Failed");
  Names names = Names.PLAIN;
  TableSchema table;
  boolean any;
  boolean shared;
  boolean results;

  /** Makes the result the state itself, or null while the total is even. */
  boolean filters;

  String resultStream;
  boolean sql;
  boolean reset = true;
  boolean emits = true;
  volatile boolean mended;
  BiConsumer<Event, Effects> hook = (event, effects) -> {};

  Accounts with(Consumer<Accounts> change) {
    change.accept(this);
    return this;
  }

  /** Reads and writes only the streams of one test. */
  Accounts under(Names own) {
    names = own;
    selector = Selector.categories(own.of("account"));
    return this;
  }

  static long fold(long total, long amount) {
    return (total * 3 + amount) % 1_000_003;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Class<Account> stateType() {
    return Account.class;
  }

  @Override
  public Selector selector() {
    return selector;
  }

  @Override
  public Partitioning partitioning() {
    return partitioning;
  }

  @Override
  public Set<String> handledTypes() {
    return types;
  }

  @Override
  public boolean handlesAny() {
    return any;
  }

  @Override
  public boolean handlesDeleted() {
    return partitioning == Partitioning.BY_STREAM;
  }

  @Override
  public boolean hasShared() {
    return shared;
  }

  @Override
  public boolean hasResults() {
    return results;
  }

  @Override
  public String resultStream() {
    return resultStream;
  }

  @Override
  public boolean emits() {
    return emits;
  }

  @Override
  public String fingerprint() {
    return fingerprint;
  }

  @Override
  public Engine engine() {
    return Engine.V1;
  }

  @Override
  public Set<Target> targets() {
    return Set.of(Target.JVM);
  }

  @Override
  public TableSchema table() {
    return table;
  }

  @Override
  public boolean usesSql() {
    return sql;
  }

  @Override
  public boolean hasReset() {
    return sql && reset;
  }

  @Override
  public Handler<Account> newHandler() {
    return new Methods();
  }

  private final class Methods implements Handler<Account> {
    @Override
    public String partition(Event event) throws IOException {
      return event.body(BODY).text();
    }

    @Override
    public void decode(Event event) throws IOException {
      event.body(BODY);
    }

    @Override
    public Account initial() {
      return new Account();
    }

    @Override
    public Account created(Account state, Object all, Event event, Effects effects) {
      state.created++;
      return state;
    }

    @Override
    public Account apply(Account state, Object all, Event event, Effects effects)
        throws IOException {
      Body body = event.body(BODY);
      state.total = fold(state.total, body.amount());
      if (all != null) {
        ((Account) all).total = fold(((Account) all).total, body.amount());
      }
      if (sql) {
        effects.sql().execute("insert into audit values (?, ?)", event.streamId(), body.amount());
      }
      hook.accept(event, effects);
      switch (event.eventType()) {
        case "Noted" -> state.note = body.text();
        case "Closed" -> effects.remove();
        case "Forwarded" -> {
          effects.emit(
              names.of("out"), "Seen", ("{\"total\":" + state.total + "}").getBytes(UTF_8), null);
          effects.link(names.of("links"), "{\"a\":1}".getBytes(UTF_8));
        }
        case "Failed" -> {
          if (!mended) {
            effects.link("never", null);
            throw new IllegalStateException("overdrawn");
          }
        }
        default -> {}
      }
      return state;
    }

    @Override
    public Account deleted(Account state, Object all, Event event, Effects effects) {
      state.note = "deleted " + event.streamId();
      return state;
    }

    @Override
    public void reset(Handle handle) {
      handle.execute(
          "create table if not exists audit (account text, amount bigint check (amount < 1000))");
      handle.execute("delete from audit");
    }

    @Override
    public void writeState(Account state, JsonGenerator json) throws IOException {
      json.writeStartObject();
      json.writeNumberField("total", state.total);
      if ("unwritable".equals(state.note)) {
        throw new IOException("The note cannot be written");
      }
      json.writeStringField("note", state.note);
      json.writeNumberField("$twofold", state.created);
      json.writeEndObject();
    }

    @Override
    public Account readState(JsonParser json) throws IOException {
      Account state = new Account();
      for (String field; (field = json.nextFieldName()) != null; ) {
        json.nextToken();
        switch (field) {
          case "total" -> state.total = json.getLongValue();
          case "note" -> state.note = json.getValueAsString();
          default -> state.created = json.getIntValue();
        }
      }
      return state;
    }

    @Override
    public void writeResult(Account state, JsonGenerator json) throws IOException {
      if (filters) {
        Output.write(isOwnResult(state) ? state : null, json);
      } else {
        json.writeNumber(-state.total);
      }
    }

    @Override
    public boolean isOwnResult(Account state) {
      return filters && state.total % 2 != 0;
    }

    @Override
    public Object initialShared() {
      return new Account();
    }

    @Override
    public void writeShared(Object all, JsonGenerator json) throws IOException {
      writeState((Account) all, json);
    }

    @Override
    public Object readShared(JsonParser json) throws IOException {
      return readState(json);
    }
  }
}
