package dev.twofold.processor.internal.jvm;

import com.palantir.javapoet.ClassName;

/** The runtime's classes that generated code names. */
final class Library {
  static final ClassName DEFINITION = spi("ProjectionDefinition");
  static final ClassName HANDLER = spi("Handler");
  static final ClassName SELECTOR = spi("Selector");
  static final ClassName PARTITIONING = spi("Partitioning");
  static final ClassName EVENT = spi("Event");
  static final ClassName EFFECTS = spi("Effects");
  static final ClassName DECODER = spi("Decoder");
  static final ClassName TABLE = spi("TableSchema");
  static final ClassName COLUMN_TYPE = spi("ColumnType");
  static final ClassName HANDLE = ClassName.get("org.jdbi.v3.core", "Handle");

  static final ClassName ACCESS = codec("Access");
  static final ClassName BAD_VALUE = codec("BadValue");
  static final ClassName CONTEXT = codec("HandlerContext");
  static final ClassName FACTS = codec("Facts");
  static final ClassName FIELDS = codec("Fields");
  static final ClassName JSON_VALUE = codec("JsonValue");
  static final ClassName ORDINARY = codec("Ordinary");
  static final ClassName OUTPUT = codec("Output");
  static final ClassName READ = codec("Read");
  static final ClassName SCALAR = codec("Scalar");
  static final ClassName SCALARS = codec("Scalars");
  static final ClassName SHAREABLE = codec("Shareable");
  static final ClassName SLOTS = codec("Slots");
  static final ClassName STATES = codec("States");
  static final ClassName WRITE = codec("Write");

  static final ClassName PARSER = jackson("JsonParser");
  static final ClassName GENERATOR = jackson("JsonGenerator");
  static final ClassName STREAM_CONTEXT = jackson("JsonStreamContext");

  private Library() {}

  private static ClassName spi(String name) {
    return ClassName.get("dev.twofold.runtime.spi", name);
  }

  private static ClassName codec(String name) {
    return ClassName.get("dev.twofold.runtime.codec", name);
  }

  private static ClassName jackson(String name) {
    return ClassName.get("com.fasterxml.jackson.core", name);
  }
}
