package dev.twofold.annotations;

/** A place where a projection runs. */
public enum Target {
  /** In your application, through Twofold's runtime. */
  JVM,
  /** Inside KurrentDB, as generated JavaScript. */
  JS
}
