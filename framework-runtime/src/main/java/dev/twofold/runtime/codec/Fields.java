package dev.twofold.runtime.codec;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.twofold.runtime.internal.json.SkimmingParser;
import dev.twofold.runtime.internal.json.Spelling;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JSON names of one class's properties.
 *
 * <p>Objects of one class nearly always list their members in one order. So each name remembers its
 * successor, which the parser matches against its bytes without looking the name up.
 */
public final class Fields {
  /** Bounds what is remembered of names that the class does not know. */
  private static final int MAX_UNKNOWN_NAMES = 128;

  private final int count;
  private final int capacity;
  private final Map<String, Name> names = new ConcurrentHashMap<>();
  private final Name start = new Name("");

  /** The same with every property needed, or null if they are all needed here. */
  private final @Nullable Fields whole;

  /**
   * A property.
   *
   * @param names its JSON names, of which the first that is present wins
   * @param needed whether it is read even when the object is not {@linkplain Shareable shared}
   */
  public record Field(List<String> names, boolean needed) {}

  /** One use of a name, in a chain, since a name may serve several properties. */
  private record Use(int index, int rank, @Nullable Use other) {}

  private static final class Name {
    final SerializedString text;
    final Spelling spelling;
    @Nullable Use use;

    /** Threads race to set this guess, and a wrong one only costs time. */
    volatile @Nullable Name successor;

    Name(String text) {
      this.text = new SerializedString(text);
      this.spelling = new Spelling(text);
    }
  }

  /** Lists a class's properties, which are numbered from 0. */
  public Fields(Field... fields) {
    for (int index = 0; index < fields.length; index++) {
      List<String> own = fields[index].needed() ? fields[index].names() : List.of();
      for (int i = 0; i < own.size(); i++) {
        Name name = names.computeIfAbsent(own.get(i), Name::new);
        name.use = new Use(index, own.size() - i, name.use);
      }
    }
    count = fields.length;
    capacity = names.size() + MAX_UNKNOWN_NAMES;
    whole = Stream.of(fields).allMatch(Field::needed) ? null : allNeeded(fields);
  }

  private static Fields allNeeded(Field[] fields) {
    return new Fields(
        Stream.of(fields).map(it -> new Field(it.names(), true)).toArray(Field[]::new));
  }

  /** Returns a property that is always read. */
  public static Field field(String... names) {
    return new Field(List.of(names), true);
  }

  /** Starts to read the object that the parser is at. */
  public Cursor open(JsonParser json) throws IOException {
    Fields chosen = whole != null && Shareable.isReadingWhole() ? whole : this;
    return chosen.new Cursor(Read.object(json));
  }

  private Name lookUp(String text) {
    Name name = names.get(text);
    if (name != null) {
      return name;
    }
    // Only ASCII is sure to have one spelling in bytes.
    return names.size() < capacity && text.length() < 64 && text.chars().allMatch(c -> c < 128)
        ? names.computeIfAbsent(text, Name::new)
        : start;
  }

  /** Walks through one object, stopping at each value that is wanted. */
  public final class Cursor extends Faults {
    private final int[] ranks = new int[count];
    private Name name = start;
    private JsonParser value;
    private int index;
    private @Nullable Use waiting;
    private @Nullable JsonValue buffer;

    private Cursor(JsonParser json) {
      super(json);
      value = json;
    }

    /** Moves to the next wanted value, or to the object's end, where any fault is thrown. */
    public boolean next() throws IOException {
      if (waiting != null && replay()) {
        return true;
      }
      while (nextName()) {
        JsonToken token = json.nextToken();
        Use use = name.use;
        if (use != null && use.other() != null) {
          buffer = JsonValue.read(json);
          waiting = use;
          if (replay()) {
            return true;
          }
        } else if (use != null && take(use)) {
          value = json;
          return true;
        } else if (token.isStructStart()) {
          json.skipChildren();
        }
      }
      throwFirst();
      return false;
    }

    /** Returns the number of the property whose value comes next. */
    public int index() {
      return index;
    }

    /** Returns a parser at that value. */
    public JsonParser value() {
      return value;
    }

    /** Notes that the value could not be read. */
    public void failed(RuntimeException fault) throws IOException {
      note(index, name.text.getValue(), fault);
    }

    /** Returns whether the object had a value for a property. */
    public boolean has(int property) {
      return ranks[property] != 0;
    }

    private boolean nextName() throws IOException {
      Name guess = name.successor;
      while (guess != null && guess.use == null && skips(guess)) {
        name = guess;
        guess = guess.successor;
      }
      if (guess == null) {
        json.nextToken();
      } else if (json.nextFieldName(guess.text)) {
        name = guess;
        return true;
      }
      if (json.currentToken() != JsonToken.FIELD_NAME) {
        return false;
      }
      Name found = lookUp(json.currentName());
      if (guess == null && !found.equals(start)) {
        name.successor = found;
      }
      name = found;
      return true;
    }

    private boolean skips(Name unread) throws IOException {
      return json instanceof SkimmingParser skimmer && skimmer.skipMember(unread.spelling);
    }

    private boolean take(Use use) {
      int rank = ranks[use.index()];
      if (rank > use.rank()) {
        return false;
      }
      index = use.index();
      ranks[index] = use.rank();
      if (rank != 0) {
        forgive(index);
      }
      return true;
    }

    /** Offers a buffered value to the next property that shares its name. */
    private boolean replay() throws IOException {
      while (waiting != null) {
        Use use = waiting;
        waiting = use.other();
        if (take(use)) {
          value = Objects.requireNonNull(buffer).parser();
          return true;
        }
      }
      return false;
    }
  }
}
