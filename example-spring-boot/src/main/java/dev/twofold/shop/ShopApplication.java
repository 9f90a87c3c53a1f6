package dev.twofold.shop;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The starter finds {@link Cart} and runs it. Nothing here has to mention it. */
@SpringBootApplication
public class ShopApplication {
  static void main(String[] arguments) {
    SpringApplication.run(ShopApplication.class, arguments);
  }
}
