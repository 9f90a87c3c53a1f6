package dev.twofold.processor.internal.constants;

/** A constant whose meaning the script cannot keep. The message says what to write instead. */
public final class Refused extends Exception {
  private static final long serialVersionUID = 1L;

  private final String reason;

  public Refused(String reason) {
    super(reason);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
