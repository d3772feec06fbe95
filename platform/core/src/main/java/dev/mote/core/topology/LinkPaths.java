package dev.mote.core.topology;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * For each particle, those that are a few links away in one set, and the length of the shortest
 * path to each. It never changes, and threads may share it.
 */
public final class LinkPaths {
  /** A partner is its id, with the length of its path in these lowest bits. */
  private static final int LENGTH_BITS = 2;

  /** The linked ids in ascending order, or null if they are dense enough to be indices. */
  private final long @Nullable [] ids;

  private final int nodes;

  /** Where each node's partners start. They ascend. */
  private final int[] starts;

  private final long[] partners;

  /** Follows paths of up to {@code depth} living links, which is at most 3. */
  LinkPaths(LinkSet set, int depth) {
    long[] ends =
        IntStream.range(0, set.size())
            .filter(set::alive)
            .flatMap(link -> IntStream.of(2 * link, 2 * link + 1))
            .mapToLong(end -> set.id(end / 2, end % 2))
            .toArray();
    long highest = Arrays.stream(ends).max().orElse(0);
    ids = highest <= 4L * ends.length ? null : Arrays.stream(ends).sorted().distinct().toArray();
    nodes = ids == null ? Math.toIntExact(highest + 1) : ids.length;
    starts = new int[nodes + 1];
    partners = search(Arrays.stream(ends).mapToInt(this::nodeOf).toArray(), depth);
  }

  /** Breadth first from each node, so that in a ring the shorter way is met first. */
  private long[] search(int[] ends, int depth) {
    int[] firstEnd = new int[nodes];
    int[] nextEnd = new int[ends.length];
    Arrays.fill(firstEnd, -1);
    for (int end = 0; end < ends.length; end++) {
      nextEnd[end] = firstEnd[ends[end]];
      firstEnd[ends[end]] = end;
    }
    LongArrayList found = new LongArrayList(ends.length);
    int[] queue = new int[nodes];
    int[] seenFrom = new int[nodes];
    Arrays.fill(seenFrom, -1);
    for (int root = 0; root < nodes; root++) {
      queue[0] = root;
      seenFrom[root] = root;
      for (int length = 1, head = 0, tail = 1; length <= depth; length++) {
        for (int last = tail; head < last; head++) {
          for (int end = firstEnd[queue[head]]; end >= 0; end = nextEnd[end]) {
            int other = ends[end ^ 1];
            if (seenFrom[other] != root) {
              seenFrom[other] = root;
              queue[tail++] = other;
              found.add((ids == null ? other : ids[other]) << LENGTH_BITS | length);
            }
          }
        }
      }
      starts[root + 1] = found.size();
      Arrays.sort(found.elements(), starts[root], found.size());
    }
    return found.toLongArray();
  }

  /** What {@link #length} takes for a particle. It is negative only for one with no links. */
  public int nodeOf(long id) {
    return ids != null ? Arrays.binarySearch(ids, id) : id < nodes ? (int) id : -1;
  }

  /** The number of links from a node to a particle, or 0 if that is further away. */
  public int length(int node, long id) {
    int from = starts[node];
    int to = starts[node + 1];
    long key = id << LENGTH_BITS;
    // The ids of a molecule are usually close together, so most others fail here.
    if (from == to || key > partners[to - 1] || id < partners[from] >> LENGTH_BITS) {
      return 0;
    }
    long next = partners[~Arrays.binarySearch(partners, from, to, key)];
    return next >> LENGTH_BITS == id ? (int) (next - key) : 0;
  }
}
