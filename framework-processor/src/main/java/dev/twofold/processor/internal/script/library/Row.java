package dev.twofold.processor.internal.script.library;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One JDK member, and the JavaScript that stands for it or the reason why none does.
 *
 * @param parameters simple names, with {@code ?} where null is accepted; null for a field
 * @param flags each {@code @name} or {@code @name=value} at the row's end or in its section's head
 */
public record Row(
    String owner,
    String name,
    @Nullable List<String> parameters,
    String template,
    Map<String, String> flags) {

  public boolean isRefusal() {
    return template.startsWith("! ");
  }

  public String reason() {
    return template.substring(2);
  }

  public boolean has(String flag) {
    return flags.containsKey(flag);
  }

  public Row with(String flag) {
    Map<String, String> all = new HashMap<>(flags);
    all.put(flag, "");
    return new Row(owner, name, parameters, template, all);
  }

  public Row without(String flag) {
    return new Row(
        owner, name, parameters, template, Maps.filterKeys(flags, it -> !it.equals(flag)));
  }

  public boolean acceptsNull(int parameter) {
    return parameters != null && parameters.get(parameter).endsWith("?");
  }

  /** Returns the member as the table spells it, without the marks for null. */
  public String signature() {
    return parameters == null
        ? name
        : name + "(" + String.join(", ", parameters).replace("?", "") + ")";
  }
}
