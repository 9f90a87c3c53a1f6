package dev.twofold.runtime.codec;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;

/** A value that does not fit its type or JSON. It gathers the field's path as it is passed up. */
public final class BadValue extends IllegalArgumentException {
  private static final long serialVersionUID = 1;
  private static final int MAX_SHOWN = 60;

  private final String problem;
  private String path = "";
  private String whole = "The value";

  BadValue(String problem) {
    this.problem = problem;
  }

  static BadValue mismatch(String text, String expected) {
    return new BadValue("is " + quote(text) + ", which is not " + expected);
  }

  static BadValue mismatch(JsonParser json, String expected) throws IOException {
    if (json.isExpectedStartObjectToken() || json.isExpectedStartArrayToken()) {
      String found = json.isExpectedStartObjectToken() ? "an object" : "an array";
      return new BadValue("is " + found + ", which is not " + expected);
    }
    return mismatch(json.getText(), expected);
  }

  static String quote(String text) {
    return '"' + (text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text) + '"';
  }

  /** Notes that the value lies in this member of an object. */
  public BadValue in(String name) {
    path = name + (path.isEmpty() || path.startsWith("[") ? "" : ".") + path;
    return this;
  }

  /** Names the whole that was being read, for a fault that lies in none of its members. */
  public BadValue of(String name) {
    whole = name;
    return this;
  }

  BadValue in(int index) {
    return in("[" + index + "]");
  }

  @Override
  public String getMessage() {
    return (path.isEmpty() ? whole + " " : "Field '" + path + "' ") + problem;
  }
}
