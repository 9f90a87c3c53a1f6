package dev.twofold.conformance;

/**
 * An error of a compilation.
 *
 * @param line counted from 1 in the source text as it was given; -1 if it has no place
 * @param code the text of that line
 * @param isRefusal whether Twofold reported it, and not javac
 */
public record CompileError(String file, long line, String code, String message, boolean isRefusal) {
  @Override
  public String toString() {
    return file + ":" + line + ": " + message + "\n    " + code;
  }
}
