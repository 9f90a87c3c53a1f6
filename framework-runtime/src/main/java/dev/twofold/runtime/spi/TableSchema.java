package dev.twofold.runtime.spi;

import java.util.List;

/**
 * A read model's table. The runtime fills each row from the partition's key and its state's JSON.
 *
 * @param name what readers select from
 * @param keys none when unpartitioned, one for a plain key, or one for each component of a record
 * @param compositeKey whether the key's text is a JSON array with an element for each key column
 * @param columns the other columns
 * @param indexes the column names of each index, beside the one on the key
 */
public record TableSchema(
    String name,
    List<Column> keys,
    boolean compositeKey,
    List<Column> columns,
    List<List<String>> indexes) {
  /** Copies the lists. */
  public TableSchema {
    keys = List.copyOf(keys);
    columns = List.copyOf(columns);
    indexes = indexes.stream().map(List::copyOf).toList();
  }

  /**
   * A column.
   *
   * @param property its value's name in the state's JSON; not used for a key column
   */
  public record Column(String name, String property, ColumnType type) {}
}
