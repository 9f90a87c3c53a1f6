package dev.twofold.processor.internal.constants;

/** A constant whose meaning the script cannot keep. The message says what to write instead. */
public final class Refused extends Exception {
  private static final long serialVersionUID = 1L;

  public Refused(String message) {
    super(message);
  }
}
