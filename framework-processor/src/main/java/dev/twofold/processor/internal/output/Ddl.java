package dev.twofold.processor.internal.output;

import dev.twofold.processor.internal.model.TableModel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Describes a read model's table in SQL, for people and for tools that generate code from it. */
final class Ddl {
  private Ddl() {}

  static String of(TableModel table, Function<TableModel.SqlType, String> dialect) {
    List<String> lines = new ArrayList<>();
    table.keys().forEach(key -> lines.add(quote(key.name()) + " " + dialect.apply(key.type())));
    table.columns().forEach(it -> lines.add(quote(it.name()) + " " + dialect.apply(it.type())));
    if (!table.keys().isEmpty()) {
      lines.add("primary key " + list(table.keys().stream().map(TableModel.Column::name).toList()));
    }
    StringBuilder sql = new StringBuilder();
    sql.append("-- What readers see. Twofold creates it; do not run this in Twofold's database.\n")
        .append(
            "create table "
                + quote(table.name())
                + " (\n  "
                + String.join(",\n  ", lines)
                + "\n);\n");
    for (int i = 0; i < table.indexes().size(); i++) {
      String name = quote("index" + (i + 1) + "_" + table.name());
      sql.append(
          "create index "
              + name
              + " on "
              + quote(table.name())
              + " "
              + list(table.indexes().get(i))
              + ";\n");
    }
    return sql.toString();
  }

  private static String list(List<String> names) {
    return names.stream().map(Ddl::quote).collect(Collectors.joining(", ", "(", ")"));
  }

  /** Names have been checked to hold no quote. */
  private static String quote(String name) {
    return '"' + name + '"';
  }
}
