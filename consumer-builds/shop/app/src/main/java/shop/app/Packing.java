package shop.app;

final class Packing {
  private Packing() {}

  static int wrapped(int weight) {
    return weight + 100;
  }
}
