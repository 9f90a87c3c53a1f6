package dev.twofold.runtime.codec;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds the faults of an object's members until its end. A later member may replace a faulty one,
 * which the script then never sees.
 */
class Faults {
  final JsonParser json;
  private final JsonStreamContext object;
  private @Nullable Map<Object, RuntimeException> held;

  Faults(JsonParser json) {
    this.json = json;
    this.object = json.getParsingContext();
  }

  /** Holds a member's fault, and skips the rest of its value. */
  final void note(Object member, String name, RuntimeException fault) throws IOException {
    while (!json.getParsingContext().equals(object)) {
      json.nextToken();
    }
    if (held == null) {
      held = new LinkedHashMap<>();
    }
    held.put(member, fault instanceof BadValue bad ? bad.in(name) : fault);
  }

  final void forgive(Object member) {
    if (held != null) {
      held.remove(member);
    }
  }

  final void throwFirst() {
    if (held != null && !held.isEmpty()) {
      throw held.values().iterator().next();
    }
  }
}
