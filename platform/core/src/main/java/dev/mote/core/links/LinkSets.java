package dev.mote.core.links;

import dev.mote.core.particles.Particles;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;

/**
 * A world's sets of links. A step copies a set before it first changes it, and a failure swaps
 * back.
 */
public final class LinkSets {
  private final Map<String, LinkSet> sets = new LinkedHashMap<>();
  private final Map<String, Optional<LinkSet>> saved = new HashMap<>();
  private final LinkSet none = new LinkSet();
  private boolean stepping;

  public List<String> names() {
    return List.copyOf(sets.keySet());
  }

  /** The set, which is empty if nothing was ever linked in it. Do not change it. */
  public LinkSet read(String name) {
    return sets.getOrDefault(name, none);
  }

  public LinkSet write(String name) {
    if (stepping && !saved.containsKey(name)) {
      saved.put(name, Optional.ofNullable(sets.get(name)).map(LinkSet::copy));
    }
    return sets.computeIfAbsent(name, _ -> new LinkSet());
  }

  /** The set, without the links that are gone. */
  public LinkSet tidy(String name, Particles particles) {
    if (sets.containsKey(name) && !read(name).isTidy(particles)) {
      write(name).tidy(particles);
    }
    return read(name);
  }

  void replaceAll(Map<String, LinkSet> restored) {
    sets.clear();
    sets.putAll(restored);
  }

  /** Removes the links with an end whose id passes a test. */
  public void removeWhere(LongPredicate gone) {
    for (String name : names()) {
      LinkSet set = read(name);
      for (int link = 0; link < set.size(); link++) {
        if (set.id(link, 0) != 0 && (gone.test(set.id(link, 0)) || gone.test(set.id(link, 1)))) {
          write(name).remove(link);
        }
      }
    }
  }

  public void begin() {
    stepping = true;
  }

  public void commit() {
    stepping = false;
    saved.clear();
  }

  public void rollBack() {
    saved.forEach(
        (name, old) -> old.ifPresentOrElse(set -> sets.put(name, set), () -> sets.remove(name)));
    commit();
  }
}
