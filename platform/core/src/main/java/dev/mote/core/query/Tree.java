package dev.mote.core.query;

import dev.mote.api.Field;
import dev.mote.core.particles.Particles;
import java.util.Arrays;

/**
 * A k-d tree of some particles as they were when it was built. Each node is the tight box around
 * its entries, halved across its longest side, so empty space and far outliers cost nothing.
 */
final class Tree {
  private static final int LEAF = 24;

  /**
   * Halving by length may peel off few entries at a time; from here on nodes are halved by count.
   */
  private static final int DEEPEST_BY_LENGTH = 96;

  /** An entry is x, y, z and id. */
  private static final int ENTRY = 4;

  /** A node fills a cache line: its least and most x, y and z, and then these two. */
  private static final int NODE = 8;

  private static final int FIRST = 6;
  private static final int LENGTH = 7;

  final int[] rows;
  private final double[] entries;
  private double[] nodes;
  private int nodeCount = 1;

  /** For each node: the largest radius under it. Only rays need them. */
  private double[] radii = {};

  /** Takes over the rows, of which there must be some. Node 0 is the root. */
  Tree(Particles particles, int[] rows) {
    this.rows = rows;
    entries = new double[Math.multiplyExact(rows.length, ENTRY)];
    for (int part = 0; part < ENTRY; part++) {
      double[] values = particles.read(part < 3 ? Field.position(part) : Field.ID);
      for (int entry = 0; entry < rows.length; entry++) {
        entries[entry * ENTRY + part] = values[rows[entry]];
      }
    }
    nodes = new double[NODE * (1 + rows.length / 7)];
    build(0, 0, rows.length, 0);
  }

  double coordinate(int entry, int axis) {
    return entries[entry * ENTRY + axis];
  }

  long id(int entry) {
    return (long) entries[entry * ENTRY + 3];
  }

  double least(int node, int axis) {
    return nodes[node * NODE + 2 * axis];
  }

  double most(int node, int axis) {
    return nodes[node * NODE + 2 * axis + 1];
  }

  boolean isLeaf(int node) {
    return nodes[node * NODE + LENGTH] > 0;
  }

  /** A leaf's first entry, or the first of another node's two children. */
  int first(int node) {
    return (int) nodes[node * NODE + FIRST];
  }

  /** The entry after a leaf's last. */
  int end(int node) {
    return first(node) + (int) nodes[node * NODE + LENGTH];
  }

  /** The radii stay valid, since a particle whose radius changes leaves this tree. */
  synchronized double[] radii(Particles particles) {
    if (radii.length == 0) {
      double[] largest = new double[nodeCount];
      for (int node = nodeCount - 1; node >= 0; node--) {
        for (int i = first(node); i < (isLeaf(node) ? end(node) : first(node) + 2); i++) {
          double radius = isLeaf(node) ? particles.get(Field.RADIUS, rows[i]) : largest[i];
          largest[node] = radius > largest[node] ? radius : largest[node];
        }
      }
      radii = largest;
    }
    return radii;
  }

  private void build(int node, int from, int to, int depth) {
    int longest = enclose(node, from, to);
    if (to - from <= LEAF) {
      nodes[node * NODE + FIRST] = from;
      nodes[node * NODE + LENGTH] = to - from;
      return;
    }
    double middle = least(node, longest) / 2 + most(node, longest) / 2;
    int split = depth < DEEPEST_BY_LENGTH ? partition(from, to, longest, middle) : from;
    split = split == from || split == to ? (from + to) >>> 1 : split;
    int children = nodeCount;
    nodeCount += 2;
    if (nodeCount * NODE > nodes.length) {
      nodes = Arrays.copyOf(nodes, Math.multiplyExact(nodeCount + nodeCount / 2, NODE));
    }
    nodes[node * NODE + FIRST] = children;
    build(children, from, split, depth + 1);
    build(children + 1, split, to, depth + 1);
  }

  /** Sets a node's box, and returns its longest axis. */
  private int enclose(int node, int from, int to) {
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
      double least = coordinate(from, axis);
      double most = least;
      for (int entry = from + 1; entry < to; entry++) {
        double value = coordinate(entry, axis);
        least = value < least ? value : least;
        most = value > most ? value : most;
      }
      nodes[node * NODE + 2 * axis] = least;
      nodes[node * NODE + 2 * axis + 1] = most;
      longest = most - least > most(node, longest) - least(node, longest) ? axis : longest;
    }
    return longest;
  }

  /** Swaps on every turn, which is quicker than a branch that cannot be predicted. */
  private int partition(int from, int to, int axis, double middle) {
    int split = from;
    for (int entry = from; entry < to; entry++) {
      int below = (int) (Double.doubleToRawLongBits(coordinate(entry, axis) - middle) >>> 63);
      for (int part = 0; part < ENTRY; part++) {
        double kept = entries[entry * ENTRY + part];
        entries[entry * ENTRY + part] = entries[split * ENTRY + part];
        entries[split * ENTRY + part] = kept;
      }
      int row = rows[entry];
      rows[entry] = rows[split];
      rows[split] = row;
      split += below;
    }
    return split;
  }
}
