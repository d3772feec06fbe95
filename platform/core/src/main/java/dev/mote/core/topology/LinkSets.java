package dev.mote.core.topology;

import dev.mote.api.Checkpoint;
import dev.mote.api.MoteException;
import dev.mote.core.domain.Directory;
import dev.mote.core.particles.Particles;
import dev.mote.core.state.Differences;
import dev.mote.core.state.Store;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * A world's sets of links. A step copies a set before it first changes it, and a failure swaps
 * back.
 */
public final class LinkSets implements Store {
  private record Search(String name, int depth) {}

  /** Paths, with what they were found in. */
  private record Found(LinkPaths paths, LinkSet set, long edits, boolean whole) {}

  private final Particles particles;
  private final Directory directory;
  private final Map<String, LinkSet> sets = new LinkedHashMap<>();
  private final Map<String, Optional<LinkSet>> saved = new HashMap<>();
  private final Map<Search, Found> searches = new HashMap<>();
  private final LinkSet none;
  private final BiConsumer<String, LinkSet> tidyOne = this::tidy;
  private long tidyMembership = -1;
  private boolean stepping;
  private long edits;
  private long savedEdits;
  private long writes;

  public LinkSets(Particles particles, Directory directory) {
    this.particles = particles;
    this.directory = directory;
    none = new LinkSet(directory, 2);
  }

  public List<String> names() {
    return List.copyOf(sets.keySet());
  }

  /** The set, which is empty if nothing was ever linked in it. Do not change it. */
  public LinkSet read(String name) {
    return sets.getOrDefault(name, none);
  }

  /** The same, for a use that needs links of one size. */
  public LinkSet read(String name, int ends) {
    LinkSet set = sets.get(name);
    if (set != null && set.ends() != ends) {
      throw new MoteException(
          "the set '" + name + "' holds links of " + set.ends() + " particles, not of " + ends);
    }
    return read(name);
  }

  /** A set that exists. */
  public LinkSet write(String name) {
    return write(name, read(name).ends());
  }

  public LinkSet write(String name, int ends) {
    read(name, ends);
    edits++;
    writes++;
    keepForRollBack(name);
    return sets.computeIfAbsent(name, _ -> new LinkSet(directory, ends));
  }

  /** Changes whenever a link or its numbers may. Unlike {@link #edits} it never goes back. */
  public long writes() {
    return writes;
  }

  /** Whether a set may still hold a link to a particle that has been removed. */
  public boolean mayDangle() {
    return tidyMembership != particles.edits.membership();
  }

  /** The paths of up to so many links in a set. It is the same object for as long as they hold. */
  public LinkPaths paths(String name, int depth) {
    LinkSet set = read(name, 2);
    boolean whole =
        !mayDangle()
            || IntStream.range(0, set.size())
                .allMatch(link -> set.id(link, 0) == 0 || set.alive(link));
    Search search = new Search(name, depth);
    Found found = searches.get(search);
    if (found == null
        || !found.set.equals(set)
        || found.edits != set.edits()
        || !found.whole
        || !whole) {
      found = new Found(new LinkPaths(set, depth), set, set.edits(), whole);
      searches.put(search, found);
    }
    return found.paths;
  }

  private void keepForRollBack(String name) {
    if (stepping && !saved.containsKey(name)) {
      saved.put(name, Optional.ofNullable(sets.get(name)).map(LinkSet::copy));
    }
  }

  /** Drops the links that are gone. Call it before the id of a removed particle is used again. */
  public void tidy() {
    sets.forEach(tidyOne);
    tidyMembership = particles.edits.membership();
    directory.forgetRemovals();
  }

  private void tidy(String name, LinkSet set) {
    if (!set.isTidy() || tidyMembership != particles.edits.membership()) {
      keepForRollBack(name);
      set.tidy();
    }
  }

  /** Removes the links with an end whose id passes a test. */
  public void removeWhere(LongPredicate gone) {
    for (String name : names()) {
      LinkSet set = read(name);
      for (int link = 0; link < set.size(); link++) {
        for (int end = 0; end < set.ends(); end++) {
          if (set.id(link, end) != 0 && gone.test(set.id(link, end))) {
            write(name).remove(link);
          }
        }
      }
    }
  }

  /** Links of two are left out, since the hashes of scenes that have them are promised to stay. */
  @Override
  public long hash(long before) {
    long hash = before;
    for (LinkSet set : sets.values()) {
      hash = set.ends() > 2 ? set.hash(hash) : hash;
    }
    return hash;
  }

  @Override
  public long edits() {
    return edits;
  }

  @Override
  public void begin() {
    tidy();
    stepping = true;
    savedEdits = edits;
  }

  @Override
  public void commit() {
    stepping = false;
    saved.clear();
  }

  @Override
  public void rollBack() {
    saved.forEach(
        (name, old) -> old.ifPresentOrElse(set -> sets.put(name, set), () -> sets.remove(name)));
    edits = savedEdits;
    tidyMembership = -1;
    directory.forgetRemovals();
    commit();
  }

  @Override
  public void save(Checkpoint checkpoint) {
    SavedLinks.save(this, checkpoint);
  }

  @Override
  public Runnable restoring(Checkpoint checkpoint, Differences differences) {
    Map<String, LinkSet> restored = SavedLinks.read(checkpoint, directory);
    return () -> {
      sets.clear();
      sets.putAll(restored);
      directory.forgetRemovals();
    };
  }
}
