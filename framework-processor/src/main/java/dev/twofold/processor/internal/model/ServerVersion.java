package dev.twofold.processor.internal.model;

/** The oldest KurrentDB release that a script must run on. */
public record ServerVersion(int major, int minor) {
  /** Returns whether this release is the given one or a later one. */
  public boolean isAtLeast(int major, int minor) {
    return this.major != major ? this.major > major : this.minor >= minor;
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }
}
