package dev.mote.core.stages;

import dev.mote.core.links.LinkSet;
import dev.mote.core.particles.IndexSort;
import dev.mote.core.particles.Particles;
import dev.mote.core.space.ListedPairs;
import dev.mote.kernel.Workspace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The pairs of one stage that does not take them from the grid: a set's links, or a matching. */
final class GivenPairs {
  /** A candidate is reported as p's id, a call's number, q's id and their distance. */
  private static final int REPORT = 4;

  final ListedPairs pairs = new ListedPairs();
  final PairCopies copies;

  /** The set that they were taken from, if they are links. */
  @Nullable LinkSet links;

  private final Particles particles;
  private final IndexSort sort = new IndexSort();
  private final IntBinaryOperator nearestFirst = this::compare;
  private final BitSet taken = new BitSet();
  private double[] candidates = {};
  private int[] order = {};
  private long edits;
  private long arrangement;

  GivenPairs(Scene scene) {
    particles = scene.particles;
    copies = new PairCopies(scene, pairs);
  }

  GivenPairs ofLinks(LinkSet set) {
    if (set.equals(links)
        && edits == set.edits()
        && arrangement == particles.edits().arrangement()) {
      return this;
    }
    pairs.clear();
    for (int link = 0; link < set.size(); link++) {
      int a = set.row(particles, link, 0);
      int b = set.row(particles, link, 1);
      if (a >= 0 && b >= 0) {
        pairs.add(a, b, link);
      }
    }
    pairs.finish(particles.count());
    links = set;
    edits = set.edits();
    arrangement = particles.edits().arrangement();
    return this;
  }

  /**
   * Goes through the reported candidates, nearest first, and takes those whose ends are both free.
   */
  GivenPairs ofMatching(Workspace[] reports, @Nullable GivenPairs among) {
    links = among == null ? null : among.links;
    int length = 0;
    for (Workspace report : reports) {
      if (candidates.length < length + report.birthsLength) {
        candidates = Arrays.copyOf(candidates, Math.multiplyExact(length + report.birthsLength, 2));
        order = new int[candidates.length / REPORT];
      }
      System.arraycopy(report.births, 0, candidates, length, report.birthsLength);
      length += report.birthsLength;
    }
    int count = length / REPORT;
    for (int i = 0; i < count; i++) {
      order[i] = i * REPORT;
    }
    sort.sort(order, 0, count, nearestFirst);
    pairs.clear();
    taken.clear();
    for (int i = 0; i < count; i++) {
      int a = particles.rowOf(candidates[order[i]]);
      int b = particles.rowOf(candidates[order[i] + 2]);
      if (!taken.get(a) && !taken.get(b)) {
        taken.set(a);
        taken.set(b);
        pairs.add(a, b, links == null ? 0 : links.find(particles.id(a), particles.id(b)));
      }
    }
    pairs.finish(particles.count());
    return this;
  }

  private int compare(int one, int other) {
    double[] c = candidates;
    int order = Double.compare(c[one + 3], c[other + 3]);
    order =
        order != 0
            ? order
            : Double.compare(Math.min(c[one], c[one + 2]), Math.min(c[other], c[other + 2]));
    return order != 0
        ? order
        : Double.compare(Math.max(c[one], c[one + 2]), Math.max(c[other], c[other + 2]));
  }
}
