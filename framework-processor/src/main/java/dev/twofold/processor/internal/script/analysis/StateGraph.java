package dev.twofold.processor.internal.script.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.twofold.processor.internal.script.tree.Field;
import dev.twofold.processor.internal.script.tree.ShapeWalk.Slot;
import dev.twofold.processor.internal.script.tree.Type;
import dev.twofold.processor.internal.shape.ObjectShape;
import dev.twofold.processor.internal.shape.Property;
import dev.twofold.processor.internal.shape.Shape;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The slots of a state: the objects that each reloads as, and those that handlers put there. */
final class StateGraph {
  private final Map<String, Set<Site>> reloaded = new LinkedHashMap<>();
  private final Map<Site, String> homes = new LinkedHashMap<>();
  private final Map<String, Slot> slots = new LinkedHashMap<>();
  private final SetMultimap<Site, Site> nested = LinkedHashMultimap.create();
  private final SetMultimap<String, Site> occupants = LinkedHashMultimap.create();
  private final SetMultimap<Site, String> places = LinkedHashMultimap.create();

  /** Returns what a slot holds as an event begins. */
  Set<Site> reload(Slot slot) {
    Set<Site> known = reloaded.get(slot.name());
    if (known != null) {
      return known;
    }
    Set<Site> sites = new LinkedHashSet<>();
    reloaded.put(slot.name(), sites);
    slots.put(slot.name(), slot);
    Map<Site, Slot> made = new LinkedHashMap<>();
    for (Slot exact : variants(slot)) {
      if (exact.shape() instanceof ObjectShape || !exact.children().isEmpty()) {
        made.put(new Site(Type.of(exact.shape().type()), null), exact);
      }
    }
    sites.addAll(made.keySet());
    made.forEach((site, exact) -> {
      homes.put(site, slot.name());
      forEachChild(exact, (key, child) -> site.slot(key).addAll(reload(child)));
      site.slots.values().forEach(held -> nested.putAll(site, held));
    });
    return sites;
  }

  /** Notes that objects end up in a slot, and their contents in the slots inside it. */
  void occupy(Slot slot, Set<Site> sites) {
    for (Site site : List.copyOf(sites)) {
      if (occupants.put(slot.name(), site)) {
        places.put(site, slot.name());
        for (Slot exact : variants(slot)) {
          forEachChild(
              exact, (key, child) -> occupy(child, site.slots.getOrDefault(key, Set.of())));
        }
      }
    }
  }

  Collection<Slot> slots() {
    return slots.values();
  }

  Set<Site> reloaded(String slot) {
    return reloaded.getOrDefault(slot, Set.of());
  }

  List<Site> reloadedOfType(Type type) {
    return homes.keySet().stream().filter(site -> site.type.equals(type)).toList();
  }

  /** Returns what a reloaded object holds before any handler has run. */
  Set<Site> reloadedInside(Site reloadedSite) {
    return nested.get(reloadedSite);
  }

  Set<Site> occupants(String slot) {
    return occupants.get(slot);
  }

  /** Returns the objects that handlers make for a slot, also those that come by way of another. */
  Set<Site> madeFor(String slot) {
    return Site.closure(
            occupants(slot),
            site -> site.isStored() ? occupants(home(site)).stream() : Stream.empty())
        .stream()
        .filter(site -> !site.isStored())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  Set<String> places(Site site) {
    return places.get(site);
  }

  boolean holds(Site site) {
    return places.containsKey(site);
  }

  String home(Site reloadedSite) {
    return requireNonNull(homes.get(reloadedSite));
  }

  static String describe(String slot) {
    String field = Field.describe(slot.replaceFirst("/.*", ""));
    return slot.contains("/") ? "an element of " + field : field;
  }

  private static List<Slot> variants(Slot slot) {
    return slot.shape() instanceof Shape.Polymorphic ? slot.children() : List.of(slot);
  }

  private static void forEachChild(Slot slot, BiConsumer<Object, Slot> action) {
    List<Slot> children = slot.children();
    for (int i = 0; i < children.size(); i++) {
      Slot child = children.get(i);
      Property property = child.property();
      boolean isField = slot.shape() instanceof ObjectShape && property != null;
      action.accept(
          isField ? new Field(child.name(), requireNonNull(property).jsonName()) : i, child);
    }
  }
}
