package dev.twofold.processor.internal.script.tree;

/**
 * Two expressions over a state's variable: its value from its JSON, and its JSON from its value.
 */
public record Storage(Expr load, Expr save) {}
