package dev.twofold.processor.internal.read;

import dev.twofold.annotations.Column;
import dev.twofold.annotations.Index;
import dev.twofold.annotations.Table;
import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.model.ProjectionModel.Partitioning;
import dev.twofold.processor.internal.model.Route;
import dev.twofold.processor.internal.model.TableModel;
import dev.twofold.processor.internal.model.TableModel.SqlType;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
import dev.twofold.processor.internal.shape.Shape;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads {@code @Table}, {@code @Column} and {@code @Index}. */
final class TableReader {
  /** PostgreSQL cuts longer names short. */
  private static final int MAX_NAME_BYTES = 63;

  private static final Pattern NAME =
      Pattern.compile("(?i)(?!twofold_|sqlite_)[\\p{L}_][\\p{L}\\p{N}_$]*");

  private final Checks checks;
  private final ObjectShape state;
  private final TypeElement type;

  /** By a column's own name, and by its field's. */
  private final Map<String, String> columnNames = new HashMap<>();

  TableReader(Checks checks, ObjectShape state) {
    this.checks = checks;
    this.state = state;
    this.type = state.element();
  }

  @Nullable TableModel read(Partitioning partitioning, List<Route> routes) {
    Table table = type.getAnnotation(Table.class);
    if (table == null) {
      Stream.concat(Stream.of(type), ElementFilter.fieldsIn(type.getEnclosedElements()).stream())
          .filter(it ->
              it.getAnnotation(Column.class) != null
                  || it.getAnnotationsByType(Index.class).length > 0)
          .findFirst()
          .ifPresent(it -> checks.report(it, Message.NO_TABLE, type.getSimpleName()));
      return null;
    }
    checkName(type, table.value());
    List<Shape> keyShapes = routes.stream().map(Route::keyShape).filter(Objects::nonNull).toList();
    boolean isComposite = keyShapes.stream().anyMatch(ObjectShape.class::isInstance);
    List<TableModel.Column> keys =
        switch (partitioning) {
          case NONE -> List.of();
          case BY_STREAM -> List.of(new TableModel.Column("stream_id", "", SqlType.TEXT));
          case BY_KEY -> isComposite ? components(keyShapes) : List.of(plainKey(keyShapes));
        };
    keys = renamed(keys, List.of(table.key()));
    Map<String, Element> owners = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (TableModel.Column key : keys) {
      claim(key.name(), type, owners);
    }
    List<TableModel.Column> columns = columns(owners);
    if (keys.isEmpty() && columns.isEmpty()) {
      checks.report(type, Message.EMPTY_TABLE, table.value());
    }
    return new TableModel(table.value(), keys, isComposite, columns, indexes());
  }

  private static TableModel.Column plainKey(List<Shape> shapes) {
    List<SqlType> types = shapes.stream().map(TableReader::typeOf).distinct().toList();
    boolean areWhole = Set.of(SqlType.INTEGER, SqlType.BIGINT).containsAll(types);
    return new TableModel.Column(
        "id", "", types.size() == 1 ? types.getFirst() : areWhole ? SqlType.BIGINT : SqlType.TEXT);
  }

  private List<TableModel.Column> components(List<Shape> shapes) {
    Set<List<TableModel.Column>> layouts = new LinkedHashSet<>();
    for (Shape shape : shapes) {
      List<Property> parts = shape instanceof ObjectShape record ? record.properties() : List.of();
      parts.forEach(part -> columnNames.put(part.name(), nameOf(part)));
      layouts.add(
          parts.stream()
              .map(it -> new TableModel.Column(nameOf(it), "", typeOf(it.shape())))
              .toList());
    }
    if (layouts.size() > 1) {
      checks.report(type, Message.KEYS_DIFFER, type.getSimpleName());
    }
    return layouts.iterator().next();
  }

  private List<TableModel.Column> renamed(List<TableModel.Column> keys, List<String> names) {
    if (names.isEmpty()) {
      return keys;
    }
    if (names.size() != keys.size()) {
      checks.report(type, Message.KEY_COLUMN_COUNT, names.size(), keys.size());
      return keys;
    }
    List<String> former = keys.stream().map(TableModel.Column::name).toList();
    columnNames.replaceAll(
        (_, name) -> former.contains(name) ? names.get(former.indexOf(name)) : name);
    return IntStream.range(0, keys.size())
        .mapToObj(i -> new TableModel.Column(names.get(i), "", keys.get(i).type()))
        .toList();
  }

  private List<TableModel.Column> columns(Map<String, Element> owners) {
    List<TableModel.Column> columns = new ArrayList<>();
    for (Property property : state.properties()) {
      String name = nameOf(property);
      columnNames.put(property.name(), name);
      // A field that repeats the key shares its column.
      if (!type.equals(owners.get(name))) {
        claim(name, Objects.requireNonNull(property.field()), owners);
        columns.add(new TableModel.Column(name, property.jsonName(), typeOf(property.shape())));
      }
    }
    return columns;
  }

  private void claim(String name, Element owner, Map<String, Element> owners) {
    checkName(owner, name);
    columnNames.put(name, name);
    if (owners.putIfAbsent(name, owner) != null) {
      checks.report(owner, Message.DUPLICATE_COLUMN, name);
    }
  }

  private List<List<String>> indexes() {
    Set<List<String>> indexes = new LinkedHashSet<>();
    for (Index index : type.getAnnotationsByType(Index.class)) {
      indexes.add(resolve(type, List.of(index.value())));
    }
    for (Property property : state.properties()) {
      VariableElement field = Objects.requireNonNull(property.field());
      for (Index index : field.getAnnotationsByType(Index.class)) {
        indexes.add(
            index.value().length == 0
                ? List.of(nameOf(property))
                : resolve(field, List.of(index.value())));
      }
    }
    return List.copyOf(indexes);
  }

  private List<String> resolve(Element owner, List<String> names) {
    if (names.isEmpty() || !columnNames.keySet().containsAll(names)) {
      checks.report(owner, Message.BAD_INDEX, names, new TreeSet<>(columnNames.values()));
      return List.of();
    }
    return names.stream().map(name -> columnNames.getOrDefault(name, name)).distinct().toList();
  }

  private void checkName(Element owner, String name) {
    if (!NAME.matcher(name).matches()
        || name.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
      checks.report(owner, Message.BAD_SQL_NAME, name);
    }
  }

  private static String nameOf(Property property) {
    Column column = Objects.requireNonNull(property.field()).getAnnotation(Column.class);
    return column != null ? column.value() : Settings.words(property.name(), "_");
  }

  private static SqlType typeOf(Shape shape) {
    if (shape instanceof Shape.OptionalShape optional) {
      return typeOf(optional.value());
    }
    if (!(shape instanceof Shape.Scalar scalar)) {
      return shape instanceof Shape.EnumShape ? SqlType.TEXT : SqlType.JSON;
    }
    return switch (scalar.kind()) {
      case BOOLEAN -> SqlType.BOOLEAN;
      case BYTE, SHORT, INT -> SqlType.INTEGER;
      case LONG -> SqlType.BIGINT;
      case FLOAT, DOUBLE -> SqlType.DOUBLE;
      case BIG_DECIMAL, BIG_INTEGER -> SqlType.DECIMAL;
      case UUID -> SqlType.UUID;
      case INSTANT, OFFSET_DATE_TIME -> SqlType.TIMESTAMP;
      case LOCAL_DATE_TIME -> SqlType.LOCAL_DATE_TIME;
      case LOCAL_DATE -> SqlType.DATE;
      case LOCAL_TIME -> SqlType.TIME;
      default -> SqlType.TEXT;
    };
  }
}
