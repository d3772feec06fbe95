package dev.mote.core.solids;

import dev.mote.api.Box;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The obstacles by number, by name and by position. */
final class SolidList {
  final List<Solid> all = new ArrayList<>();

  /** Those that a move has to look at. */
  final List<Solid> mobile = new ArrayList<>();

  private final Map<String, Solid> byName = new HashMap<>();

  /** Made by the first query after a change, on whichever thread that comes. */
  private volatile @Nullable SolidTree tree;

  /** The last tree, if its resting obstacles are still the same. */
  private @Nullable SolidTree reusable;

  private @Nullable List<String> names;

  List<String> names() {
    if (names == null) {
      names = all.stream().map(solid -> solid.name).toList();
    }
    return names;
  }

  @Nullable Solid find(String name) {
    return byName.get(name);
  }

  /** Adds an obstacle, or puts it in the place of the one of its name, which it returns. */
  @Nullable Solid put(Solid solid) {
    names = null;
    Solid old = byName.put(solid.name, solid);
    if (old == null) {
      solid.number = all.size();
      all.add(solid);
    } else {
      solid.number = old.number;
      all.set(old.number, solid);
      leave(old);
    }
    // One that is replaced may be replaced on every step.
    solid.isMobile |= old != null;
    enter(solid);
    return old;
  }

  void remove(Solid solid) {
    byName.remove(solid.name);
    all.remove(solid.number);
    renumber(solid.number);
    leave(solid);
  }

  /** Undoes {@link #remove}. */
  void reinsert(Solid solid) {
    byName.put(solid.name, solid);
    all.add(solid.number, solid);
    renumber(solid.number);
    enter(solid);
  }

  void clear() {
    all.clear();
    mobile.clear();
    byName.clear();
    names = null;
    reusable = null;
    tree = null;
  }

  void makeMobile(Solid solid) {
    if (!solid.isMobile) {
      leave(solid);
      solid.isMobile = true;
      enter(solid);
    }
  }

  private void renumber(int from) {
    names = null;
    for (int i = from; i < all.size(); i++) {
      all.get(i).number = i;
    }
  }

  private void enter(Solid solid) {
    if (solid.isMobile) {
      mobile.add(solid);
    }
    changed(solid);
  }

  private void leave(Solid solid) {
    if (solid.isMobile) {
      mobile.remove(solid);
    }
    changed(solid);
  }

  /** Has the tree that holds an obstacle made again. */
  void changed(Solid solid) {
    reusable = solid.isMobile ? reusable : null;
    tree = null;
  }

  SolidTree tree(Box box) {
    SolidTree known = tree;
    return known != null && known.box.equals(box) ? known : rebuiltTree(box);
  }

  private synchronized SolidTree rebuiltTree(Box box) {
    SolidTree known = tree;
    if (known == null || !known.box.equals(box)) {
      BoundsTree resting =
          reusable != null && reusable.box.equals(box)
              ? reusable.resting
              : new BoundsTree(box, all.stream().filter(solid -> !solid.isMobile).toList());
      known = new SolidTree(box, resting, mobile);
      reusable = known;
      tree = known;
    }
    return known;
  }
}
