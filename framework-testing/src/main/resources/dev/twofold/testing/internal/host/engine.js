// Imitates the dispatch, the parser and the serialiser of KurrentDB's projection engine.
// The engine's own miscalculations are not imitated: only the real engine shows them.
(function (reload, version) {
  "use strict";

  const MAX_DEPTH = 64;
  const nativeParse = JSON.parse;
  const quote = JSON.stringify;

  const script = { source: null, names: [], handlers: new Map(), special: {}, transforms: [] };
  const states = new Map();
  let shared, emitted, logs;

  // Some failures come from the engine's host code, where a script's catch clause cannot stop them.
  let uncatchable = null;
  function fail(message) {
    uncatchable ??= message;
    throw new Error(message);
  }

  // Parsing

  const RAW_LINE_SEPARATOR = /[\u2028\u2029]/;
  const CONTROL_ESCAPE = /\\(u00[01]|[nrbf])/;
  const CONTROL_CHARACTER = /[\x00-\x08\x0a-\x1f]/;

  function parse(text, reviver) {
    text = String(text);
    if (RAW_LINE_SEPARATOR.test(text)) throw new SyntaxError("Invalid character in JSON");
    const value = nativeParse(text, reviver);
    if (text.length > 2 * MAX_DEPTH || CONTROL_ESCAPE.test(text)) checkParsed(value, 1);
    return value;
  }

  function checkParsed(value, depth) {
    if (value === null || typeof value !== "object") return;
    if (depth > MAX_DEPTH) throw new SyntaxError("Max. depth level of JSON reached");
    if (Array.isArray(value)) {
      for (const element of value) if (typeof element === "object") checkParsed(element, depth + 1);
      return;
    }
    for (const key of Object.keys(value)) {
      if (CONTROL_CHARACTER.test(key)) throw new SyntaxError("Invalid character in a JSON key");
      checkParsed(value[key], depth + 1);
    }
  }

  function parseOrFail(text, what) {
    try {
      return parse(text);
    } catch (error) {
      return fail(`The engine cannot parse ${what}: ${error.message}`);
    }
  }

  // Serialising

  const NEEDS_CARE = /[\u2028\u2029\ud800-\udfff]/;
  const LONE_SURROGATE = /\p{Surrogate}/gu;

  function serialiseText(text, isKey) {
    if (!NEEDS_CARE.test(text)) return quote(text);
    const wellFormed = text.replace(LONE_SURROGATE, "\ufffd");
    if (isKey && wellFormed !== text) fail("A key has a lone surrogate");
    return quote(wellFormed).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
  }

  function serialise(value, depth = 1) {
    switch (typeof value) {
      case "string":
        return serialiseText(value, false);
      case "number":
        if (!Number.isFinite(value)) fail(`${value} is not a valid JSON value`);
        return Object.is(value, -0) ? "-0" : String(value);
      case "bigint":
        return `"${value}"`;
      case "boolean":
        return String(value);
    }
    if (value === null || value === undefined) return "null";
    if (depth > MAX_DEPTH) fail(`A value is nested more than ${MAX_DEPTH} levels deep`);
    const parts = [];
    if (Array.isArray(value)) {
      for (const element of value) parts.push(serialise(element, depth + 1));
      return `[${parts.join()}]`;
    }
    for (const key of Reflect.ownKeys(value)) {
      const property = Object.getOwnPropertyDescriptor(value, key);
      if (typeof key === "symbol" || property.get) fail("A getter or a symbol cannot be stored");
      if (property.value !== undefined) {
        parts.push(`${serialiseText(key, true)}:${serialise(property.value, depth + 1)}`);
      }
    }
    return `{${parts.join()}}`;
  }

  // What a script calls

  function from(source, names) {
    script.source = source;
    script.names = names.flat();
    return chain;
  }

  const chain = {
    partitionBy(selector) {
      script.partitionBy = selector;
      return chain;
    },
    foreachStream() {
      if (script.source !== "all" && (script.source !== "categories" || script.names.length > 1)) {
        fail("foreachStream needs fromAll or a single category");
      }
      script.byStream = true;
      return chain;
    },
    when(handlers) {
      for (const [name, handler] of Object.entries(handlers)) {
        if (["$init", "$initShared", "$any", "$created", "$deleted"].includes(name)) {
          script.special[name] = handler;
        } else {
          script.handlers.set(name, handler);
          delete script.special.$any;
        }
      }
      if (script.special.$initShared) script.biState = true;
      if (script.special.$deleted && !script.byStream) fail("$deleted needs foreachStream");
      if (script.special.$deleted && script.biState) fail("$deleted cannot be used with bi-state");
      return chain;
    },
    transformBy(transform) {
      script.transforms.push(transform);
      return chain.outputState();
    },
    filterBy(test) {
      return chain.transformBy((state) => (test(state) === true ? state : null));
    },
    outputState() {
      script.hasResults = true;
      return chain;
    },
    outputTo: () => chain,
  };

  function options(values) {
    const known = ["$includeLinks", "reorderEvents", "processingLag", "resultStreamName", "biState"];
    for (const name of Object.keys(values)) if (!known.includes(name)) fail(`Unknown option ${name}`);
    if (values.biState) script.biState = true;
  }

  function checkName(name, what) {
    if (typeof name !== "string" || name.trim() === "") fail(`The ${what} is blank or not a string`);
  }

  function output(stream, type, data, rest, serialiseMetadata) {
    if (!emitted) fail("Nothing can be emitted while the script loads");
    checkName(stream, "stream");
    checkName(type, "event type");
    let metadata = null;
    if (rest.length > 0) {
      if (rest[0] === null || typeof rest[0] !== "object") fail("The metadata is not an object");
      if (Object.keys(rest[0]).length > 0) metadata = serialiseMetadata(rest[0]);
    }
    emitted.push(
      `{"streamId":${serialise(stream)},"eventType":${serialise(type)},"data":${data},"metadata":${metadata}}`,
    );
  }

  function emit(stream, type, body, ...rest) {
    if (body === null || typeof body !== "object") fail("The body is not an object or an array");
    output(stream, type, serialise(body), rest, serialise);
  }

  function linkTo(stream, event, ...rest) {
    output(stream, "$>", serialise(`${event.sequenceNumber}@${event.streamId}`), rest, serialise);
  }

  Object.assign(globalThis, {
    fromAll: () => from("all", []),
    fromStream: (name) => from("streams", [name]),
    fromStreams: (...names) => from("streams", names),
    fromCategory: (...names) => from("categories", names),
    fromCategories: (...names) => from("categories", names),
    options,
    emit,
    linkTo,
    log: (text) => void logs?.push(String(text)),
  });
  JSON.parse = parse;
  for (const absent of ["eval", "console", "print", "printErr"]) delete globalThis[absent];

  // Dispatch

  class Envelope {
    #body;
    #metadata;

    constructor(fields) {
      Object.assign(this, { isJson: true, partition: "", category: null, linkMetadata: null, linkMetadataRaw: null }, fields);
    }

    get body() {
      if (this.bodyRaw === null) return undefined;
      if (this.#body === undefined) {
        const body = parseOrFail(this.bodyRaw, "the body");
        if (body === null || typeof body !== "object") fail("The body is not an object or an array");
        this.#body = body;
      }
      return this.#body;
    }

    get data() {
      return this.body;
    }

    get metadata() {
      if (this.metadataRaw === null) return null;
      return (this.#metadata ??= parseOrFail(this.metadataRaw, "the metadata"));
    }
  }

  function partitionOf(event) {
    if (script.byStream) return event.streamId;
    if (!script.partitionBy) return "";
    const key = script.partitionBy(event);
    return typeof key === "string" || typeof key === "number" ? String(key) : null;
  }

  const load = (stored) => (reload ? parseOrFail(stored.text, "the state that it stored") : stored.value);
  const store = (value) => ({ value, text: serialise(value) });
  const initial = (name) => script.special[name]?.() ?? {};

  // Runs `update` on a partition's state, and reports what the engine would store.
  function change(partition, update) {
    const isNew = !states.has(partition);
    let state = isNew ? initial("$init") : load(states.get(partition));
    if (script.biState) state = [state, shared ? load(shared) : initial("$initShared")];
    state = update(state, isNew);
    if (script.biState) shared = store(state[1]);
    const stored = store(script.biState ? state[0] : state);
    states.set(partition, stored);

    let step = `{"partition":${quote(partition)},"state":${stored.text}`;
    if (script.biState) step += `,"shared":${shared.text}`;
    if (script.hasResults && version === 1) step += `,"result":${serialise(resultOf(state))}`;
    return `${step},"emitted":[${emitted.join()}],"logs":${quote(logs)}}`;
  }

  function resultOf(state) {
    if (script.transforms.length === 0 && script.biState) return state[0];
    return script.transforms.reduce((value, transform) => (value == null ? null : transform(value)), state);
  }

  function handle(event) {
    const handler = script.handlers.get(event.eventType) ?? script.special.$any;
    const partition = partitionOf(event);
    if (partition === null) return null;
    event.partition = partition;
    return change(partition, (state, isNew) => {
      if (isNew) script.special.$created?.(state, event);
      if (event.bodyRaw === null) return state;
      const next = handler ? handler(state, event) : event.body;
      return next === undefined ? state : next;
    });
  }

  function handleDeletion(stream) {
    if (!script.special.$deleted) return null;
    return change(stream, (state) => {
      script.special.$deleted(state, null, stream, false);
      return state;
    });
  }

  // Returns a step as JSON text, or null for a skipped event.
  function step(action) {
    emitted = [];
    logs = [];
    try {
      const outcome = action();
      return uncatchable === null ? outcome : quote({ fault: uncatchable });
    } catch (error) {
      return quote({ fault: uncatchable ?? String(error?.message ?? error) });
    }
  }

  return {
    describe() {
      if (script.source === null) fail("The script has no source");
      if (version === 1 && script.special.$any && script.handlers.size > 0) {
        fail("Engine V1 refuses $any beside named handlers");
      }
      const events = script.special.$any ? [] : [...script.handlers.keys()];
      return quote({ source: script.source, [script.source]: script.names, events });
    },
    handle: (streamId, eventType, sequenceNumber, eventId, created, bodyRaw, metadataRaw) =>
      step(() =>
        handle(
          new Envelope({ streamId, eventType, sequenceNumber, eventId, created, bodyRaw, metadataRaw }),
        ),
      ),
    handleDeletion: (stream) => step(() => handleDeletion(stream)),
    stored: (partition) => (script.biState && partition === "" ? shared : states.get(partition))?.text ?? null,
    restore(partition, text) {
      const stored = store(parseOrFail(text, "the state that it stored"));
      if (script.biState && partition === "") shared = stored;
      else states.set(partition, stored);
    },
  };
});
