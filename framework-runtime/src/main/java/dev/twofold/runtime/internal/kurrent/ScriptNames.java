package dev.twofold.runtime.internal.kurrent;

import java.util.regex.Pattern;

/**
 * A projection's names on the server. Engine V2 loads the state that an earlier script of the same
 * name left, so each fresh start takes the next of {@code NAME}, {@code NAME--2}, {@code NAME--3}.
 */
public final class ScriptNames {
  private static final Pattern SUFFIX = Pattern.compile("--[1-9][0-9]*$");

  private ScriptNames() {}

  /** Counts from 1. */
  public static String nth(String projection, int n) {
    return n == 1 ? projection : projection + "--" + n;
  }

  public static String projectionOf(String serverName) {
    return SUFFIX.matcher(serverName).replaceFirst("");
  }
}
