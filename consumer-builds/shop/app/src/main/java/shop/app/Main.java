package shop.app;

import dev.twofold.runtime.Twofold;
import java.nio.file.Path;

public final class Main {
  private Main() {}

  public static void main(String[] args) {
    try (Twofold twofold =
        Twofold.builder().eventFile(Path.of(args[0])).database("jdbc:sqlite::memory:").build()) {
      twofold.run();
      System.out.println(
          "weight " + twofold.readModel(Shipped.class).find().orElseThrow().getWeight());
    }
  }
}
