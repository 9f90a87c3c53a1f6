package dev.twofold.examples.ponies;

import dev.twofold.annotations.FromStream;
import dev.twofold.annotations.When;

/** Counts the jumps in one stream. Other events, such as {@code PonySpoke}, are passed over. */
@FromStream("ponies")
public class PonyJumpCount {
  private int count;

  @When
  void on(PonyJumped jump) {
    count++;
  }

  public int count() {
    return count;
  }
}
