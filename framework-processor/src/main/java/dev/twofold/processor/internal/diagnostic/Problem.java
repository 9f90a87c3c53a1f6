package dev.twofold.processor.internal.diagnostic;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import javax.lang.model.element.Element;

/** One use of a catalogue entry, at one place. */
public record Problem(Message message, String text, Place place) {
  /** Returns a problem at a declaration. */
  public static Problem at(Element element, Message message, Object... arguments) {
    return new Problem(message, message.format(arguments), new Place.AtElement(element));
  }

  /** Returns a problem at an expression or a statement. */
  public static Problem at(
      Tree tree, CompilationUnitTree unit, Message message, Object... arguments) {
    return new Problem(message, message.format(arguments), new Place.AtTree(tree, unit));
  }
}
