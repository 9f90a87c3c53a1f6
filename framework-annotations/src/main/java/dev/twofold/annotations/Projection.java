package dev.twofold.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Optional settings of a projection. */
@Documented
@Retention(RetentionPolicy.CLASS)
@java.lang.annotation.Target(ElementType.TYPE)
public @interface Projection {
  /**
   * The name in stores, on the server and on the command line. The default is the class name in
   * kebab case.
   */
  String name() default "";

  /** The KurrentDB engine that the script is written for. */
  Engine engine() default Engine.V1;

  /** Where the projection runs. Without {@link Target#JS}, handlers may use any Java. */
  Target[] targets() default {Target.JVM, Target.JS};

  /** The oldest KurrentDB version that the script must run on, as {@code major.minor}. */
  String server() default "26.1";
}
