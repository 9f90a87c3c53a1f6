package dev.twofold.testing;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.twofold.annotations.Context;
import dev.twofold.annotations.FilterBy;
import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromAll;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.Json;
import dev.twofold.annotations.Metadata;
import dev.twofold.annotations.PartitionBy;
import dev.twofold.annotations.Projection;
import dev.twofold.annotations.Shared;
import dev.twofold.annotations.Table;
import dev.twofold.annotations.Target;
import dev.twofold.annotations.TransformBy;
import dev.twofold.annotations.When;
import dev.twofold.annotations.WhenAny;
import dev.twofold.annotations.WhenDeleted;
import dev.twofold.annotations.WhenReset;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** The projections that the kit's own tests run. */
final class Shop {
  private Shop() {}

  record Line(String sku, @JsonAlias("qty") int quantity, String note) {}

  record Ordered(List<Line> lines) {}

  record Paid(BigDecimal amount) {}

  record Audit(String user) {}

  record Receipt(BigDecimal total) {}

  @FromCategory("order")
  @ForEachStream
  @Table("orders")
  static class Order {
    int items;
    BigDecimal paid = BigDecimal.ZERO;
    String paidBy = "";

    @When
    void on(Ordered event) {
      for (Line line : event.lines()) {
        items += line.sku().equals("gift-wrap") ? 0 : line.quantity();
      }
    }

    @When("payment.received")
    void on(Paid event, @Metadata Audit audit, Context context) {
      if (event.amount().signum() < 0) {
        throw new IllegalArgumentException("A payment is negative");
      }
      paid = paid.add(event.amount());
      paidBy = audit == null ? "" : audit.user();
      context.emit("receipts", new Receipt(paid));
      context.linkTo("payments");
    }

    @WhenDeleted
    void deleted(Context context) {
      context.remove();
    }
  }

  record Sold(String sku, long units) {}

  static class Totals {
    long units;
  }

  @FromAll
  static class Sales {
    long units;

    @PartitionBy
    static String key(Sold sale) {
      return sale.sku();
    }

    @When
    void on(Sold sale, @Shared Totals totals) {
      units += sale.units();
      totals.units += sale.units();
    }
  }

  @FromAll
  static class Bestseller {
    long units;

    @When
    void on(Sold sale) {
      units += sale.units();
    }

    @TransformBy
    Map<String, Long> dozens() {
      return Map.of("dozens", units / 12);
    }

    @FilterBy
    boolean sells() {
      return units > 0;
    }
  }

  /** Its state depends on its own identity, which a restart changes. */
  @FromAll
  @Projection(targets = Target.JVM)
  static class Forgetful {
    static final Set<Object> SEEN = Collections.newSetFromMap(new IdentityHashMap<>());
    int repeats;

    @WhenAny
    void on() {
      repeats += SEEN.add(this) ? 0 : 1;
    }
  }

  @FromAll
  @Projection(targets = Target.JVM)
  static class Ledger {
    @WhenReset
    static void reset(Handle sql) {
      sql.execute("create table if not exists ledger (sku text primary key, units int)");
      sql.execute("delete from ledger");
    }

    @When
    void on(Sold sale, Handle sql) {
      sql.execute("insert into ledger values (?, ?)", sale.sku(), sale.units());
    }
  }

  enum Size {
    SMALL,
    LARGE
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "by")
  @JsonSubTypes({@JsonSubTypes.Type(Card.class), @JsonSubTypes.Type(Cash.class)})
  sealed interface Method {}

  record Card(String number) implements Method {}

  record Cash(boolean exact) implements Method {}

  record Tree(String name, List<Tree> children) {}

  record Numbers(byte b, short s, int i, long l, float f, double d, BigInteger big, char c) {}

  record Times(
      Instant instant,
      LocalDate date,
      LocalTime time,
      LocalDateTime local,
      OffsetDateTime offset,
      ZonedDateTime zoned,
      Year year,
      YearMonth month,
      ZoneOffset zone,
      Duration duration) {}

  record Everything(
      Numbers numbers,
      Times times,
      UUID id,
      Size size,
      Method method,
      Tree tree,
      Optional<String> note,
      Map<Size, Integer> counts,
      Json extra) {}

  @FromAll
  static class Mirror {
    Everything last;
    Map<String, Integer> colours = new TreeMap<>();

    @When
    void on(Everything event) {
      last = event;
    }

    @WhenAny
    void other(Json body) {
      if (body.get("colour").isString()) {
        colours.merge(body.get("colour").asString(), 1, Integer::sum);
      }
    }
  }
}
