package dev.mote.core.solids.shapes;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the piece of a body with the least value, by branch and bound. It belongs to one thread,
 * allocates nothing, and remembers nothing that could affect the next search.
 */
public abstract class PieceSearch {
  protected static final double NEVER = Double.POSITIVE_INFINITY;

  /** The piece that was found, or -1. */
  public int piece;

  private double least;
  private @Nullable FaceTree tree;

  /** No piece of a node has a value below this. */
  protected abstract double bound(int node);

  protected abstract double value(Body body, int piece);

  /** Gives the least value, or the limit if there is none below that. */
  protected final double search(Body body, double limit) {
    piece = -1;
    least = limit;
    if (body instanceof FacetedShape faceted && faceted.tree.root >= 0) {
      tree = faceted.tree;
      if (bound(faceted.tree.root) < least) {
        visit(body, faceted.tree.children, faceted.tree.root);
      }
      tree = null;
    } else {
      open(body, ~0);
    }
    return least;
  }

  private void visit(Body body, int[] children, int node) {
    int first = children[2 * node];
    int second = children[2 * node + 1];
    double firstBound = open(body, first);
    double secondBound = open(body, second);
    boolean swap = secondBound < firstBound;
    if ((swap ? secondBound : firstBound) < least) {
      visit(body, children, swap ? second : first);
      if ((swap ? firstBound : secondBound) < least) {
        visit(body, children, swap ? first : second);
      }
    }
  }

  /** Gives the bound of a node. A piece is tried at once, which leaves nothing to visit. */
  private double open(Body body, int child) {
    if (child >= 0) {
      return bound(child);
    }
    double value = value(body, ~child);
    if (value < least) {
      least = value;
      piece = ~child;
    }
    return NEVER;
  }

  /** The least value so far, or the limit. */
  protected final double least() {
    return least;
  }

  /** See {@link FaceTree#entry}. */
  protected final double entry(int node, double[] start, double[] velocity, double reach) {
    return tree().entry(node, start, velocity, reach);
  }

  /** See {@link FaceTree#distance}. */
  protected final double distanceToNode(int node, double[] point) {
    return tree().distance(node, point);
  }

  final FaceTree tree() {
    return Objects.requireNonNull(tree);
  }
}
