package dev.twofold.processor.internal.diagnostic;

import com.sun.source.util.Trees;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Prints problems through the compiler, each one once. */
public final class Reporter {
  private final Messager messager;
  private final @Nullable Trees trees;
  private final Set<Problem> printed = new HashSet<>();

  /** Creates a reporter; only javac has trees. */
  public Reporter(Messager messager, @Nullable Trees trees) {
    this.messager = messager;
    this.trees = trees;
  }

  /** Prints a problem. */
  public void report(Problem problem) {
    if (!printed.add(problem)) {
      return;
    }
    Diagnostic.Kind kind =
        problem.message().isWarning() ? Diagnostic.Kind.WARNING : Diagnostic.Kind.ERROR;
    switch (problem.place()) {
      case Place.AtElement at -> messager.printMessage(kind, problem.text(), at.element());
      case Place.AtTree at ->
          Objects.requireNonNull(trees).printMessage(kind, problem.text(), at.tree(), at.unit());
    }
  }
}
