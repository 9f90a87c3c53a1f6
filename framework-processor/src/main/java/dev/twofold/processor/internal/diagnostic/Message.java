package dev.twofold.processor.internal.diagnostic;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The catalogue of diagnostics. A code never changes its meaning: TF1xx are about signatures and
 * types, and TF2xx and TF3xx about method bodies.
 *
 * <p>Each text says what is wrong, then what to write instead. Its placeholders, such as <code>
 * {type}</code>, take the arguments in order of first appearance.
 */
public enum Message {
  // The projection's type.
  NO_SOURCE(
      100,
      "{type} has projection annotations but no source. Add @FromAll, @FromStream or @FromCategory."),
  SEVERAL_SOURCES(
      101,
      "{type} has more than one source. Keep one of @FromAll, @FromStream and @FromCategory; the last two take several names."),
  EMPTY_SOURCE(
      102, "{annotation} has no name, or a blank one. Name each stream or category to read."),
  CATEGORY_WITH_DASH(
      103,
      "Category \"{category}\" can never match, since a category ends at a stream's first '-'. Read \"{prefix}\" and test Context.streamId(), or name the streams in @FromStream."),
  SYSTEM_SOURCE(
      104,
      "\"{name}\" is a system stream or category, which Twofold does not read. Name your own streams, $ce-CATEGORY or $et-TYPE, or use @FromAll."),
  BAD_PROJECTION_TYPE(
      105,
      "{type} cannot be a projection, since it is {reason}. Annotate a record or a concrete class, top-level or static, with no type parameters."),
  BAD_NAME(
      106,
      "\"{name}\" cannot name a projection. Write @Projection(name = ...) with up to 100 ASCII letters, digits, '-', '_' and '.', starting with a letter or a digit."),
  DUPLICATE_NAME(
      107,
      "The name \"{name}\" also belongs to {other}. Give one of them another with @Projection(name = ...)."),
  NO_TARGET(108, "{type} has no target. Write Target.JVM, Target.JS or both."),
  BAD_SERVER(
      109,
      "\"{version}\" is not a server version that scripts can run on. Write major.minor, 24.10 or later, such as \"26.1\"."),
  NO_INITIAL_STATE(
      110,
      "{type} has no initial state. Add a static @Init method that returns one or, to a class, a constructor with no parameters."),
  NO_HANDLER(111, "{type} handles no event. Add a @When or @WhenAny method."),
  TWO_PARTITIONINGS(
      112,
      "{type} has both @ForEachStream and @PartitionBy. Keep one; a partition method can return Context.streamId()."),

  // Methods.
  DUPLICATE_HANDLER(
      120,
      "Event type \"{type}\" is already handled by {other}. Merge the two methods, or name another type in @When."),
  DUPLICATE_METHOD(121, "{annotation} is already on {other}. Keep one such method."),
  NO_EVENT_TYPE(
      122,
      "{method} does not say which event type it handles. Add a parameter of the event's class, or write @When(\"Type\")."),
  BAD_EVENT_TYPE(
      123,
      "\"{type}\" cannot be handled: it is blank, or starts with '$' as system events do. Name one of your own types, or use @WhenDeleted for deletions."),
  ASYNCHRONOUS_HANDLER(
      124,
      "{method} is asynchronous, but an event must be fully applied when its handler returns. Return void or the next state, and emit an event for work that takes time."),
  BAD_RETURN_TYPE(125, "{method} returns {type}. Return void, or {state} as the next state."),
  DUPLICATE_PARAMETER(
      126,
      "{method} has more than one {role} parameter. Keep one; mark metadata with @Metadata and shared state with @Shared."),
  BAD_PARAMETER(
      127, "Parameter {name} has type {type}, but {role} is a JSON object. Use {allowed}."),
  MISPLACED_PARAMETER(128, "A {annotation} method cannot take {role}. Remove parameter {name}."),
  BAD_SIGNATURE(129, "{method} does not fit {annotation}. Write it as {signature}."),
  BAD_KEY(
      130,
      "{type} cannot be a partition key. Return a String, a whole number, a UUID, a date, an enum, or a record of those."),
  NO_PARTITION_METHOD(
      131,
      "No @PartitionBy method fits the events of {method}. Add one for their class, or one that takes a shared interface, Json or no body."),
  AMBIGUOUS_PARTITION_METHOD(
      132,
      "Both {first} and {second} could give the key of {events}. Keep one, or make one take the event's own class."),
  DELETED_NEEDS_STREAMS(
      133,
      "@WhenDeleted needs one state for each stream. Add @ForEachStream, or remove the method."),
  SHARED_TYPES_DIFFER(
      134,
      "The shared state is {first} elsewhere, but {second} here. Give every @Shared parameter the same type."),
  ABSTRACT_BODY(
      135,
      "{type} is abstract, so an event of {events} cannot be read as it. Take a record or a class, seal the type and name each subtype after its event, or add @JsonTypeInfo and @JsonSubTypes."),
  HANDLE_IN_SCRIPT(
      136,
      "A script cannot run SQL. Write @Projection(targets = Target.JVM), or remove the Handle parameter."),
  CONFLICTING_ANNOTATIONS(
      137, "{name} has both {first} and {second}. Give each its own method or parameter."),
  UNUSED_PARTITION_METHOD(
      138,
      "{method} gives the key of no handled event. Add a @When method for its event class, or remove it."),

  UPCAST_LEADS_NOWHERE(
      139,
      "{method} returns {type}, which does not lead to exactly one handler. Return the event class of one @When method, or of a further @Upcast method."),

  // Engines and servers.
  NOT_ON_V2(150, "Engine V2 {fault}. Use Engine.V1 or targets = Target.JVM, or remove {feature}."),
  V2_NEEDS_SERVER(
      151,
      "Server {version} has no engine V2. Write server = \"26.1\" or later, or use Engine.V1."),
  DELETED_WITH_SHARED(
      152,
      "KurrentDB cannot run a deletion handler in a projection with shared state. Remove @WhenDeleted or @Shared, or write targets = Target.JVM."),
  BAD_OUTPUT_STREAM(
      153,
      "\"{stream}\" cannot take results: it is blank, or this projection reads it. Name another stream in @OutputState."),

  // JSON.
  UNSUPPORTED_TYPE(160, "{owner} has type {type}, which has no JSON form. {advice}"),
  UNSUPPORTED_JACKSON(
      161,
      "{annotation} on {owner} cannot be honoured on both targets. Remove it, and convert the value in your handler."),
  DUPLICATE_JSON_NAME(
      162,
      "{first} and {second} are both named \"{name}\" in JSON. Rename one, or give it @JsonProperty or @JsonIgnore."),
  RESERVED_JSON_NAME(
      163,
      "{owner} is named \"{name}\" in JSON, which Twofold keeps for itself. Choose another name."),
  NO_CONSTRUCTOR(
      164,
      "{type} cannot be built from JSON. Make it a record, or give it a constructor with no parameters, one that takes its fields, or a @JsonCreator whose parameters have @JsonProperty."),
  UNKNOWN_SUBTYPES(
      165,
      "{type} is abstract, and JSON does not tell which class a value has. Use a record or a class, or add @JsonTypeInfo(use = NAME, property = ...) and @JsonSubTypes; in state, a sealed type is enough."),
  BAD_MAP_KEY(
      166,
      "{owner} has keys of type {type}, which cannot be JSON names. Use a String, a number, an enum, a UUID, a time, or a record of those."),

  // Tables.
  NO_TABLE(170, "{type} has @Column or @Index but no table. Add @Table."),
  BAD_SQL_NAME(
      171,
      "\"{name}\" cannot name a table or a column. In @Table or @Column, write up to 63 bytes of letters, digits and '_', not starting with a digit, twofold_ or sqlite_."),
  DUPLICATE_COLUMN(172, "Two columns are named \"{name}\". Rename one with @Column."),
  DUPLICATE_TABLE(
      173, "Table \"{name}\" also belongs to {other}. Give each projection its own table."),
  KEY_COLUMN_COUNT(
      174,
      "@Table names {named} key columns, but the partition key has {parts}. Name one for each part of the key, or leave key out."),
  KEYS_DIFFER(
      175,
      "The keys of {type} do not fit one set of columns. Return the same record from every @PartitionBy method."),
  BAD_INDEX(176, "An index on {names} is not possible. In @Index, name one or more of {columns}."),
  EMPTY_TABLE(177, "Table \"{name}\" would have no column. Add a field, or remove @Table."),

  // The build.
  SCRIPT_SKIPPED(
      190,
      "This compiler gives no method bodies, so {name} has no script and cannot be deployed. Build with javac, as Maven and Gradle do."),
  NO_RUNTIME(
      191,
      "The generated handler needs Twofold's runtime. Add the dependency dev.twofold:framework-runtime."),
  CANNOT_WRITE(
      192,
      "{file} could not be written: {cause}. Check the output directory, and that no other class has this name."),

// Method bodies.
;

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{[a-z][a-zA-Z]*}");

  private final int number;
  private final String template;

  Message(int number, String template) {
    this.number = number;
    this.template = template;
  }

  /** Returns the stable code, such as {@code TF100}. */
  public String code() {
    return "TF" + number;
  }

  /** Returns the text with its placeholders. */
  public String template() {
    return template;
  }

  /** Returns whether the build goes on. */
  public boolean isWarning() {
    return this == SCRIPT_SKIPPED;
  }

  /** Returns the code and the text, with the placeholders filled. */
  public String format(Object... arguments) {
    List<String> names =
        PLACEHOLDER.matcher(template).results().map(found -> found.group()).distinct().toList();
    if (names.size() != arguments.length) {
      throw new IllegalArgumentException(this + " takes " + names);
    }
    String text =
        PLACEHOLDER
            .matcher(template)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        String.valueOf(arguments[names.indexOf(found.group())])));
    return "[" + code() + "] " + text;
  }
}
