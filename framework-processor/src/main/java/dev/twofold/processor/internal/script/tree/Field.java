package dev.twofold.processor.internal.script.tree;

/**
 * An instance field.
 *
 * @param id the declaring class's binary name, {@code #} and the field's name
 * @param key its name in the script's objects, which is its name in the state's JSON
 */
public record Field(String id, String key) {
  public String name() {
    return id.substring(id.lastIndexOf('#') + 1);
  }

  /** Returns the name that a user knows, such as {@code Cart.items}. */
  public static String describe(String id) {
    int owner = id.lastIndexOf('#');
    int start = Math.max(id.lastIndexOf('.', owner), id.lastIndexOf('$', owner)) + 1;
    return id.substring(start).replace('#', '.');
  }
}
