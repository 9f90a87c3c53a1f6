package dev.twofold.runtime.internal.store;

import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.Role;
import java.util.List;
import java.util.Optional;

/**
 * One build of a projection, as it was last seen.
 *
 * @param id unique in the store, and never used again
 * @param revision goes up with every change of role or ledger
 */
public record Generation(long id, Blueprint blueprint, Role role, long revision, Ledger ledger) {
  public String projection() {
    return blueprint.projection();
  }

  public Position position() {
    return ledger.checkpoint().position();
  }

  public Generation with(Ledger next) {
    return new Generation(id, blueprint, role, revision + 1, next);
  }

  public Generation with(Role next) {
    return new Generation(id, blueprint, next, revision + 1, ledger);
  }

  /** Returns whether this is of no more use once another generation goes live. */
  public boolean isObsoletedBy(Generation promoted) {
    return id != promoted.id && role != Role.LIVE && (role != Role.BUILDING || id < promoted.id);
  }

  public static Optional<Generation> liveAmong(List<Generation> generations) {
    return generations.stream().filter(g -> g.role == Role.LIVE).findFirst();
  }

  /** Throws unless two lists have the same generations. */
  public static void requireSame(List<Generation> seen, List<Generation> current) {
    if (!seen.stream()
        .map(Generation::id)
        .toList()
        .equals(current.stream().map(Generation::id).toList())) {
      throw new ConflictException();
    }
  }
}
