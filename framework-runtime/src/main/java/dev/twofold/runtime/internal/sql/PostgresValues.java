package dev.twofold.runtime.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import dev.twofold.runtime.internal.json.JsonText;
import dev.twofold.runtime.internal.store.RejectedDataException;
import dev.twofold.runtime.internal.store.StoredText;
import dev.twofold.runtime.spi.ColumnType;
import dev.twofold.runtime.spi.TableSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What PostgreSQL's columns and indexes hold. The server would say so too, but only of the last
 * value in a batch, and of an index only once a rebuild has ended.
 */
final class PostgresValues {
  private static final int MAX_SCALE = 16_383;

  /** The server's limit is 2,704 bytes with its own headers. */
  private static final int MAX_INDEXED_BYTES = 2600;

  private static final Pattern FAR_OFFSET = Pattern.compile("T.*[+-]1[678]:");
  private static final Set<String> EARLIEST =
      texts(Instant.MIN, LocalDate.MIN, LocalDateTime.MIN, OffsetDateTime.MIN);
  private static final Set<String> LATEST =
      texts(Instant.MAX, LocalDate.MAX, LocalDateTime.MAX, OffsetDateTime.MAX);

  private PostgresValues() {}

  private static Set<String> texts(Object... times) {
    return Stream.of(times).map(Object::toString).collect(Collectors.toUnmodifiableSet());
  }

  /** Returns a value as its column takes it, or throws. */
  static String fit(String text, TableSchema.Column column) {
    switch (column.type()) {
      case TIMESTAMP, LOCAL_DATE_TIME, DATE -> {
        return time(text, column);
      }
      case DECIMAL -> {
        if (text.length() > MAX_SCALE
            && text.indexOf('.') >= 0
            && text.length() - text.indexOf('.') - 1 > MAX_SCALE) {
          throw refusal(column.name(), "more than " + MAX_SCALE + " decimal places");
        }
      }
      case JSON -> {
        if (text.contains("\\u") && !hasStorableStrings(text)) {
          throw refusal(column.name(), RowValues.BROKEN_TEXT);
        }
      }
      default -> {}
    }
    return text;
  }

  private static String time(String text, TableSchema.Column column) {
    if (text.startsWith("+") || text.startsWith("-") || text.startsWith("0000")) {
      if (EARLIEST.contains(text) || LATEST.contains(text)) {
        return EARLIEST.contains(text) ? "-infinity" : "infinity";
      }
      throw refusal(column.name(), text + ", which is outside the years 1 to 9999");
    }
    if (column.type() == ColumnType.TIMESTAMP
        && !text.endsWith("Z")
        && FAR_OFFSET.matcher(text).find()) {
      throw refusal(column.name(), text + ", whose offset is 16 hours or more");
    }
    return text;
  }

  private static boolean hasStorableStrings(String json) {
    try (JsonParser tokens = JsonText.FACTORY.createParser(json)) {
      while (tokens.nextToken() != null) {
        if (!StoredText.isStorable(tokens.getText())) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns whether a B-tree on some of a row's columns holds the row. */
  static boolean isIndexable(@Nullable String[] row, int[] indexed) {
    long characters = 0;
    for (int column : indexed) {
      String cell = row[column];
      characters += cell == null ? 0 : cell.length();
    }
    return 3 * characters <= MAX_INDEXED_BYTES || bytes(row, indexed) <= MAX_INDEXED_BYTES;
  }

  static void requireIndexable(
      @Nullable String[] row, int[] indexed, List<TableSchema.Column> columns) {
    if (!isIndexable(row, indexed)) {
      throw refusal(
          IntStream.of(indexed)
              .mapToObj(column -> columns.get(column).name())
              .collect(Collectors.joining(" with ")),
          "more than " + MAX_INDEXED_BYTES + " bytes, since it has an index");
    }
  }

  private static long bytes(@Nullable String[] row, int[] indexed) {
    return IntStream.of(indexed)
        .mapToLong(column -> Objects.toString(row[column], "").getBytes(UTF_8).length)
        .sum();
  }

  private static RejectedDataException refusal(String column, String what) {
    return new RejectedDataException(
        "In PostgreSQL, the column " + column + " cannot hold " + what, null);
  }
}
