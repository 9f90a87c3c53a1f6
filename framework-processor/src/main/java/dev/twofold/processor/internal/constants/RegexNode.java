package dev.twofold.processor.internal.constants;

import java.util.List;

/** A part of a Java regular expression, with its flags already applied. */
sealed interface RegexNode {
  /** One code point of a set. */
  record Characters(CodePointSet set) implements RegexNode {}

  /** A test of the position, as JavaScript. */
  record Anchor(String script) implements RegexNode {}

  record LineBreak() implements RegexNode {}

  record BackReference(int group) implements RegexNode {}

  record Sequence(List<RegexNode> parts) implements RegexNode {}

  record Choice(List<RegexNode> parts) implements RegexNode {}

  record Capture(int group, RegexNode body) implements RegexNode {}

  record Atomic(RegexNode body) implements RegexNode {}

  record Lookaround(boolean behind, boolean negative, RegexNode body) implements RegexNode {}

  record Repeat(RegexNode body, int min, int max, boolean lazy) implements RegexNode {
    static final int UNBOUNDED = Integer.MAX_VALUE;
  }

  default List<RegexNode> parts() {
    return switch (this) {
      case Capture capture -> List.of(capture.body());
      case Atomic atomic -> List.of(atomic.body());
      case Lookaround lookaround -> List.of(lookaround.body());
      case Repeat repeat -> List.of(repeat.body());
      default -> List.of();
    };
  }

  default boolean canBeEmpty() {
    if (this instanceof Characters || this instanceof LineBreak) {
      return false;
    } else if (this instanceof Choice) {
      return parts().stream().anyMatch(RegexNode::canBeEmpty);
    }
    return this instanceof Lookaround
        || (this instanceof Repeat repeat && repeat.min() == 0)
        || parts().stream().allMatch(RegexNode::canBeEmpty);
  }

  /** Whether every match of this node sets the group. */
  default boolean alwaysCaptures(int group) {
    if (this instanceof Capture capture && capture.group() == group) {
      return true;
    }
    boolean optional =
        this instanceof Choice
            || (this instanceof Repeat repeat && repeat.min() == 0)
            || (this instanceof Lookaround lookaround && lookaround.negative());
    return !optional && parts().stream().anyMatch(part -> part.alwaysCaptures(group));
  }
}
