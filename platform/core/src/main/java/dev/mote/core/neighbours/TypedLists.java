package dev.mote.core.neighbours;

import dev.mote.core.neighbours.grid.ListBuilder;
import dev.mote.core.neighbours.grid.PencilGrid;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.TypeSet;
import java.util.Arrays;

/**
 * The neighbour lists of one stage that takes only some types as p or as q. The others are in no
 * list, and so cost next to nothing.
 */
public final class TypedLists {
  final TypeSet others;
  final PencilGrid grid = new PencilGrid();
  final NeighbourLists lists;
  double[] types = {};

  /** The layout's sorts and the edits of types when they were made. */
  long sorts = -1;

  long edits;

  public TypedLists(TypeSet own, TypeSet others, Workers workers, boolean vector) {
    this.others = others;
    ListBuilder[] builders = new ListBuilder[workers.threads()];
    Arrays.setAll(builders, _ -> new ListBuilder(grid, vector, row -> own.has(types[row])));
    lists = new NeighbourLists(builders, null);
  }
}
