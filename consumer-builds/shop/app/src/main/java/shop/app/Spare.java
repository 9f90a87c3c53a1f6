package shop.app;

import dev.twofold.annotations.FromAll;
import dev.twofold.annotations.Projection;
import dev.twofold.annotations.WhenAny;

/** It is there to be renamed and then deleted. */
@FromAll
@Projection(name = "spare")
public class Spare {
  private int count;

  @WhenAny
  void on() {
    count++;
  }
}
