package cases;

import dev.twofold.annotations.Context;
import dev.twofold.annotations.ForEachStream;
import dev.twofold.annotations.FromCategory;
import dev.twofold.annotations.When;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

@FromCategory("packlist")
@ForEachStream
public class PackingListItems {
  record ListNamed(String title) {}

  record ItemListed(int id, String label, String note) {}

  record ItemPacked(int id) {}

  record ItemDropped(int id) {}

  record ItemPromoted(int id) {}

  record Item(int id, String label, boolean packed, String note) {
    Item pack() {
      return new Item(id, label, true, note);
    }
  }

  private String title = "";
  private final List<Item> items = new ArrayList<>();
  private long revision = -1;

  @When
  void on(ListNamed event, Context context) {
    title = event.title();
    revision = context.sequenceNumber();
  }

  @When
  void on(ItemListed event, Context context) {
    if (find(event.id()).isEmpty()) {
      items.add(new Item(event.id(), event.label(), false, event.note()));
    }
    revision = context.sequenceNumber();
  }

  @When
  void on(ItemPacked event, Context context) {
    items.replaceAll(item -> item.id() == event.id() ? item.pack() : item);
    revision = context.sequenceNumber();
  }

  @When
  void on(ItemDropped event, Context context) {
    items.removeIf(item -> item.id() == event.id());
    revision = context.sequenceNumber();
  }

  @When
  void on(ItemPromoted event, Context context) {
    find(event.id())
        .ifPresent(
            item -> {
              items.remove(item);
              items.add(0, item);
            });
    revision = context.sequenceNumber();
  }

  private Optional<Item> find(int id) {
    return items.stream().filter(item -> item.id() == id).findFirst();
  }
}
