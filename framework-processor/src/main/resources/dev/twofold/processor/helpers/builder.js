const $StringBuilder = class {
  constructor(text) {
    this.text = text;
  }

  toString() {
    return this.text;
  }
};

function $splice(builder, begin, end, text) {
  const old = builder.text;
  if (begin < 0 || begin > end || begin > old.length) $outsideText(old, `Range [${begin}, ${end})`);
  builder.text = `${old.slice(0, begin)}${text}${old.slice(end)}`;
  return builder;
}

function $spliceCharacter(builder, index, text) {
  if (index >= builder.text.length) $outsideText(builder.text, `Index ${index}`);
  return $splice(builder, index, index + 1, text);
}

function $setLength(builder, length) {
  if (length < 0) $outsideText(builder.text, `Length ${length}`);
  builder.text = `${builder.text.slice(0, length)}${$repeat("\u0000", Math.max(0, length - builder.text.length))}`;
}

function $reverseText(builder) {
  builder.text = $codePoints(builder.text).reverse().map($codePointText).join("");
  return builder;
}

const $StringJoiner = class {
  constructor(delimiter, prefix, suffix) {
    this.delimiter = delimiter;
    this.prefix = prefix;
    this.suffix = suffix;
    this.emptyValue = `${prefix}${suffix}`;
    this.parts = [];
  }

  toString() {
    return this.parts.length === 0 ? this.emptyValue : `${this.prefix}${this.parts.join(this.delimiter)}${this.suffix}`;
  }
};

function $exchange(holder, value) {
  const old = holder.value;
  holder.value = value;
  return old;
}
