package dev.twofold.processor.internal.script.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. */
public sealed interface Stmt extends Node {
  /** Returns a block's statements, or else this one alone. */
  default List<Stmt> flattened() {
    return this instanceof Block block ? block.statements() : List.of(this);
  }

  default boolean endsInJump() {
    return switch (this) {
      case Block(List<Stmt> statements) ->
          !statements.isEmpty() && statements.getLast().endsInJump();
      case Return _, Throw _, Break _, Continue _ -> true;
      default -> false;
    };
  }

  record Block(List<Stmt> statements) implements Stmt {
    public static Block of(Stmt... statements) {
      return new Block(List.of(statements));
    }
  }

  record Declare(Variable variable, @Nullable Expr value) implements Stmt {}

  record Evaluate(Expr expression) implements Stmt {}

  record If(Expr test, Stmt then, @Nullable Stmt otherwise) implements Stmt {}

  /** Any loop but for-each. A {@code do} loop does not test first. */
  record Loop(
      Label label, List<Stmt> start, Expr test, List<Expr> step, Stmt body, boolean testsFirst)
      implements Stmt {}

  record ForEach(Label label, Variable variable, Expr source, Stmt body) implements Stmt {}

  record Labelled(Label label, Stmt body) implements Stmt {}

  /** Compares by identity with literals, and falls through. */
  record Switch(Label label, Expr selector, List<Case> cases) implements Stmt {}

  record Case(List<Expr> values, boolean isDefault, List<Stmt> body) implements Node {}

  record Break(Label target) implements Stmt {}

  record Continue(Label target) implements Stmt {}

  record Return(@Nullable Expr value) implements Stmt {}

  record Throw(Expr exception) implements Stmt {}

  record Try(Stmt body, List<Catch> catches, @Nullable Stmt cleanup) implements Stmt {}

  record Catch(Variable variable, List<Type> types, Stmt body) implements Node {}
}
