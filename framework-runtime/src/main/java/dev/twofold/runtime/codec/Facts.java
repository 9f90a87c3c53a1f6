package dev.twofold.runtime.codec;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormatSymbols;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the processor learned from a projection's method bodies. It comes as a resource, since
 * bodies can be read only after the last source file has been generated.
 */
public final class Facts {
  private final Map<String, Set<String>> values = new HashMap<>();

  private Facts(String text) {
    text.lines()
        .map(line -> line.split(" ", 2))
        .forEach(fact ->
            values
                .computeIfAbsent(fact[0], _ -> new HashSet<>())
                .add(fact.length > 1 ? fact[1] : ""));
  }

  /** Loads the facts that lie beside a generated class. */
  public static Facts of(Class<?> definition) {
    String name = definition.getSimpleName() + ".facts";
    try (InputStream in = definition.getResourceAsStream(name)) {
      if (in == null) {
        throw new IllegalStateException(
            "The resource "
                + name
                + " is missing from beside "
                + definition.getName()
                + ". Rebuild, and package all of the compiler's output");
      }
      return new Facts(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns the digest of the projection's logic. If its compiler gave no method bodies, that is a
   * digest of the class files of the projection and of the types nested with it.
   */
  public String fingerprint(Class<?> projection) {
    return all("fingerprint").stream().findFirst().orElseGet(() -> digestOfNest(projection));
  }

  private static String digestOfNest(Class<?> projection) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (Class<?> type : projection.getNestMembers()) {
      String file = "/" + type.getName().replace('.', '/') + ".class";
      try (InputStream in = type.getResourceAsStream(file)) {
        Objects.requireNonNull(in, file).transferTo(bytes);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return UUID.nameUUIDFromBytes(bytes.toByteArray()).toString().replace("-", "");
  }

  /** Returns whether a handler emits events or links. */
  public boolean emits() {
    return values.containsKey("emits");
  }

  /** Returns whether a handler emits links. */
  public boolean links() {
    return values.containsKey("links");
  }

  /** Returns whether states are written and read back after each event. */
  public boolean reloadsEachEvent() {
    return values.containsKey("reloadsEachEvent");
  }

  /** Refuses to run where {@code String.format} would give other digits than the script does. */
  public void checkLocale() {
    if (values.containsKey("formatsDigits")
        && DecimalFormatSymbols.getInstance().getZeroDigit() != '0') {
      throw new IllegalStateException(
          "This projection formats numbers in the default locale, and "
              + Locale.getDefault(Locale.Category.FORMAT)
              + " has other digits than 0 to 9. Pass Locale.ROOT to String.format");
    }
  }

  /** Returns an event's property, which is skipped if no handler reads it. */
  public Fields.Field field(String slot, String... names) {
    return new Fields.Field(
        List.of(names), values.containsKey("readsAll") || all("reads").contains(slot));
  }

  @Nullable String kind(String slot) {
    return all("kind").stream()
        .filter(fact -> fact.startsWith(slot + " "))
        .map(fact -> fact.substring(slot.length() + 1))
        .findFirst()
        .orElse(null);
  }

  /** Returns the slots whose objects must occur only once in a state. */
  Set<String> exclusiveSlots() {
    return all("exclusive");
  }

  /** Returns whether a sorted collection may get into a slot that reloads in another order. */
  boolean checksOrder() {
    return values.containsKey("checksOrder");
  }

  private Set<String> all(String key) {
    return values.getOrDefault(key, Set.of());
  }
}
