package dev.twofold.shop;

import dev.twofold.runtime.ReadModel;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class CartController {
  private final ReadModel<Cart> carts;

  CartController(ReadModel<Cart> carts) {
    this.carts = carts;
  }

  @GetMapping("/carts")
  Map<String, Cart> firstCarts() {
    return carts.page(100).entries();
  }

  @GetMapping("/carts/{id}")
  ResponseEntity<Cart> cart(@PathVariable String id) {
    return ResponseEntity.of(carts.find("shoppingCart-" + id));
  }
}
