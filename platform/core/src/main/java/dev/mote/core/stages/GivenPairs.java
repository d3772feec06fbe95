package dev.mote.core.stages;

import dev.mote.core.links.LinkSet;
import dev.mote.core.parallel.Crew;
import dev.mote.core.particles.IndexSort;
import dev.mote.core.particles.IntList;
import dev.mote.core.particles.Particles;
import dev.mote.core.space.ListedPairs;
import dev.mote.kernel.call.Workspace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.DoubleToIntFunction;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The pairs of one stage that does not take them from the grid: a set's links, or a matching. */
final class GivenPairs {
  /** A candidate is reported as p's id, a call's number, q's id and their distance. */
  private static final int REPORT = 4;

  final ListedPairs pairs = new ListedPairs();
  final PairCopies copies;

  /** The set that they were taken from, if they are links. */
  @Nullable LinkSet links;

  /** How many there are, on all ranks. */
  int count;

  private long[] ids = {};
  private int[] tags = {};
  private final Crew crew;
  private final @Nullable RemoteEnds remote;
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
    crew = scene.crew;
    remote = crew.isSplit() ? new RemoteEnds(scene) : null;
    copies = new PairCopies(scene, pairs, remote);
  }

  GivenPairs ofLinks(LinkSet set) {
    if (!crew.any(
        !set.equals(links)
            || edits != set.edits()
            || arrangement != particles.edits().arrangement())) {
      return this;
    }
    begin(set.size());
    for (int link = 0; link < set.size(); link++) {
      if (set.alive(particles, link)) {
        add(set.id(link, 0), set.id(link, 1), link);
      }
    }
    finish();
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
    candidates = Reports.all(reports, crew);
    int found = candidates.length / REPORT;
    order = order.length < found ? new int[IntList.roomy(found)] : order;
    for (int i = 0; i < found; i++) {
      order[i] = i * REPORT;
    }
    sort.sort(order, 0, found, nearestFirst);
    begin(found);
    taken.clear();
    DoubleToIntFunction number = remote == null ? particles::rowOf : numberingOfCandidates();
    for (int i = 0; i < found; i++) {
      long a = (long) candidates[order[i]];
      long b = (long) candidates[order[i] + 2];
      int first = number.applyAsInt((double) a);
      int second = number.applyAsInt((double) b);
      if (!taken.get(first) && !taken.get(second)) {
        taken.set(first);
        taken.set(second);
        add(a, b, links == null ? 0 : links.find(a, b));
      }
    }
    finish();
    return this;
  }

  /** Rows cannot tell the particles of several ranks apart. */
  private DoubleToIntFunction numberingOfCandidates() {
    double[] known =
        IntStream.range(0, candidates.length / 2)
            .mapToDouble(end -> candidates[2 * end])
            .sorted()
            .toArray();
    return id -> Arrays.binarySearch(known, id);
  }

  private void begin(int most) {
    count = 0;
    if (tags.length < most) {
      tags = new int[IntList.roomy(most)];
      ids = new long[2 * tags.length];
    }
  }

  private void add(long a, long b, int tag) {
    ids[2 * count] = a;
    ids[2 * count + 1] = b;
    tags[count++] = tag;
  }

  private void finish() {
    pairs.clear();
    if (remote != null) {
      remote.list(ids, tags, count, pairs);
    }
    for (int pair = 0; remote == null && pair < count; pair++) {
      pairs.add(
          particles.rowOf((double) ids[2 * pair]),
          particles.rowOf((double) ids[2 * pair + 1]),
          tags[pair]);
    }
    pairs.finish(particles.count());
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
