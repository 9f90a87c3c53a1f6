package dev.twofold.processor.internal.shape;

import dev.twofold.processor.internal.diagnostic.Message;
import dev.twofold.processor.internal.diagnostic.Place;
import dev.twofold.processor.internal.diagnostic.Problem;
import java.util.List;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Thrown for a type that has no JSON form, with everything that is wrong with it. */
public final class UnsupportedShape extends Exception {
  private static final long serialVersionUID = 1;

  /** A fault, at its declaration if that is in a source file. */
  record Fault(@Nullable Element element, Message message, String text) {}

  private final transient List<Fault> faults;

  UnsupportedShape(List<Fault> faults) {
    super(faults.getFirst().text());
    this.faults = List.copyOf(faults);
  }

  /** Returns the problems. Those with no declaration in a source file are shown at {@code use}. */
  public List<Problem> problems(Place use) {
    return faults.stream()
        .map(fault ->
            new Problem(
                fault.message(),
                fault.text(),
                fault.element() == null ? use : new Place.AtElement(fault.element())))
        .toList();
  }
}
