package dev.twofold.runtime.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.internal.json.ValueReader;
import dev.twofold.runtime.internal.store.RejectedDataException;
import dev.twofold.runtime.internal.store.StateRow;
import dev.twofold.runtime.internal.store.StoredText;
import dev.twofold.runtime.source.Batch;
import dev.twofold.runtime.spi.ColumnType;
import dev.twofold.runtime.spi.TableSchema;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a partition into the text of each column of its {@link StateTable}. */
final class RowValues {
  static final String BROKEN_TEXT = "text with a NUL character or half of a surrogate pair";

  private final Dialect dialect;
  private final List<int[]> indexes;
  private final List<TableSchema.Column> columns;
  private final @Nullable TableSchema schema;
  private final Map<String, Integer> columnOfProperty = new HashMap<>();
  private final ValueReader reader = new ValueReader();

  RowValues(
      List<TableSchema.Column> columns,
      @Nullable TableSchema schema,
      Dialect dialect,
      List<List<String>> indexes) {
    List<String> names = columns.stream().map(TableSchema.Column::name).toList();
    this.indexes =
        indexes.stream().map(index -> index.stream().mapToInt(names::indexOf).toArray()).toList();
    this.dialect = dialect;
    this.columns = columns;
    this.schema = schema;
    for (int i = StateTable.OWN_COLUMNS.size() + (schema == null ? 0 : schema.keys().size());
        i < columns.size();
        i++) {
      columnOfProperty.put(columns.get(i).property(), i);
    }
  }

  @Nullable String[] of(StateRow state) {
    @Nullable String[] row = new String[columns.size()];
    row[0] = StoredText.key(state.partition());
    row[1] = new String(state.state(), UTF_8);
    row[2] = state.result() == null ? null : new String(state.result(), UTF_8);
    row[3] = state.origin() == Batch.NO_ORIGIN ? null : Integer.toString(state.origin());
    row[StateTable.LONG_KEY] =
        StoredText.isLongKey(state.partition()) ? StoredText.escape(state.partition()) : null;
    if (schema != null) {
      try {
        fillKeys(row, state.partition(), schema);
        reader.read(state.state(), json -> fillFields(row, json));
      } catch (IOException e) {
        throw new RejectedDataException(
            "The state does not fit the table " + schema.name() + ": " + e.getMessage(), e);
      }
      indexes.forEach(index -> dialect.requireIndexable(row, index, columns));
    }
    return row;
  }

  private void fillKeys(@Nullable String[] row, String partition, TableSchema table)
      throws IOException {
    int first = StateTable.OWN_COLUMNS.size();
    if (table.compositeKey()) {
      reader.read(
          partition.getBytes(UTF_8),
          json -> {
            for (int i = first; json.nextToken() != JsonToken.END_ARRAY; i++) {
              row[i] = cell(json, i);
            }
            return row;
          });
    } else if (!table.keys().isEmpty()) {
      row[first] = storable(partition, first);
    }
  }

  private @Nullable String[] fillFields(@Nullable String[] row, JsonParser json)
      throws IOException {
    for (String property; (property = json.nextFieldName()) != null; ) {
      json.nextToken();
      Integer column = columnOfProperty.get(property);
      if (column == null) {
        json.skipChildren();
      } else {
        row[column] = cell(json, column);
      }
    }
    return row;
  }

  private @Nullable String cell(JsonParser json, int column) throws IOException {
    if (json.hasToken(JsonToken.VALUE_NULL)) {
      return null;
    }
    boolean nested =
        columns.get(column).type() == ColumnType.JSON || json.currentToken().isStructStart();
    return nested
        ? dialect.fit(JsonText.visible(json), columns.get(column))
        : storable(json.getText(), column);
  }

  private String storable(String text, int column) {
    if (!StoredText.isStorable(text)) {
      throw new RejectedDataException(
          "The column " + columns.get(column).name() + " cannot hold " + BROKEN_TEXT, null);
    }
    return dialect.fit(text, columns.get(column));
  }
}
