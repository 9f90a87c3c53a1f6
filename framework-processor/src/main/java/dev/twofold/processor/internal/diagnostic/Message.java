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
  UNSUPPORTED_SYNTAX(200, "A script cannot do this: {what}. {advice}"),
  UNSUPPORTED_CALL(
      201,
      "{member} is not among the library members that scripts support. Use one of those, or write it as your own method. Or keep the projection on the JVM, with @Projection(targets = Target.JVM)."),
  REFUSED_CALL(202, "{member} cannot be used in a script. {reason}"),
  IMPURE_CALL(203, "{member} would not give the same result on every replay. {reason}"),
  NO_BODY(
      204,
      "{member} is only available as a class file, so it cannot be translated. Compile its source with the projection, or call only accessors and constructors that store their arguments."),
  MUTABLE_STATIC(
      205,
      "{field} is static and can change, so results would depend on which process ran which event. Make it a constant that nothing changes, or keep it in the state or in @Shared state."),
  IDENTITY_COMPARISON(
      206,
      "== on {type} compares identity, which differs between the targets. Use equals or Objects.equals."),
  IDENTITY_METHOD(
      207,
      "{method} of {type} depends on the object's identity, so it differs on every run. {advice}"),
  MISMATCHED_TYPE(
      208,
      "A value of type {actual} never equals one of type {expected}, so this finds nothing. Convert the value first."),
  MIXED_TYPES(
      209,
      "A script cannot view {actual} as {expected}. Declare the exact type, or copy the elements to a new collection."),
  NOT_CONSTANT(
      210,
      "{member} is translated at compile time, so this argument must be a constant. Write a literal or a static final field."),
  UNSUPPORTED_KEY(
      211,
      "A script cannot use {type} as a map's key. Use a String, a number, an enum, a UUID, a time, or a record of those."),
  EMIT_ON_DELETE(
      212,
      "The engine holds back what is emitted on a deletion until the next event. Emit from a @When handler instead."),
  EVENT_ON_DELETE(
      213,
      "The engine gives no event with a deletion, so {member} has no value here. Use streamId(), category(), id() or partition()."),
  CREATED_UNAVAILABLE(
      214,
      "created() is not the event's own time on {engine}. Put the time in the event's body, or target Engine.V1 on server 26.1 or later."),
  ALL_EVENTS_ON_V2(
      215,
      "Engine V2 would show this script an event again for each link to it, since it must take every event of every stream. Use Engine.V1, or name the event types and one kind of source."),
  EFFECT_NOT_ALLOWED(
      216,
      "{method} must not change the state or the event, emit or log, because the targets call it at different moments. Move this to a @When handler, or work on a copy."),
  HASH_ORDER(
      300,
      "The result would depend on the order of a {collection}, which is unspecified: {use}. Use a LinkedHashMap, LinkedHashSet, TreeMap or TreeSet, or sort first."),
  STORED_TWICE(
      301,
      "One mutable object would be in the state twice ({places}), and a restart would make it two. Store a copy, or store its key and look it up."),
  IMMUTABLE_CHANGED(
      302,
      "This changes {what}, which may be unmodifiable. Use a modifiable copy, such as new ArrayList<>(list)."),
  MIXED_KINDS(
      303,
      "{slot} is given collections of different orders ({kinds}), so it is unclear which to reload it as. Use one kind throughout."),
  COMPARATOR_LOST(
      304,
      "The comparator of {slot} cannot be restored when the state is reloaded. Give it in the field's initialiser, and use no variables in it."),
  STALE_VIEW(
      305,
      "This view is used while its collection changes, and a script takes views as snapshots. Ask for the view where it is used, or copy it."),
  MEMBER_CHANGED(
      306,
      "This changes an object that is in a set, which may then no longer find it. Keep such objects in a list or as a map's values.");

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
            .replaceAll(found ->
                Matcher.quoteReplacement(String.valueOf(arguments[names.indexOf(found.group())])));
    return "[" + code() + "] " + text;
  }
}
