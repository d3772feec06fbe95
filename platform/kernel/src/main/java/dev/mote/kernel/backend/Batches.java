package dev.mote.kernel.backend;

import dev.mote.kernel.cpu.PairMode;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pair loop cut into several, each of which does a few nodes for a whole batch of neighbours. A
 * processor overlaps the rounds of a short loop, but in a long one it waits for each result in
 * turn.
 *
 * @param parts in the order in which they run; the last carries the loop's values on
 * @param staggered whether the parts share one loop, each some rounds behind the one before. With a
 *     packing, that is said of its law.
 */
public record Batches(
    PairLoop pairs, @Nullable Packing packing, List<Part> parts, boolean staggered) {
  /** What a short loop runs over. */
  public enum Over {
    ENTRIES,
    /** Vectors of the pairs that are in range. */
    PACKED,
    /** The values of the key that have been met. */
    KEYS
  }

  public record Part(Over over, List<Node> nodes) {}

  /** The most entries in a batch that packs its pairs. */
  public static final int MOST_PACKED = 2048 / Simd.WIDTH;

  /** With more parts in one loop, a short list would spend its time skipping them. */
  private static final int MOST_STAGGERED = 6;

  /** A loop of up to this many nodes is left whole. AVX-512 has twice the registers. */
  private static final int SHORT = Simd.WIDTH >= 8 ? 100 : 40;

  private static final int NODES_IN_EACH = Simd.WIDTH >= 8 ? 40 : 14;

  /** Packed pairs fetch nothing, and so cost less to hand on. */
  private static final int NODES_IN_EACH_PACKED = Simd.WIDTH >= 8 ? 32 : 18;

  private static final int NODES_IN_EACH_STAGGERED = Simd.WIDTH >= 8 ? 14 : 11;

  /** A law that fetches its own neighbours waits for those, and gains nothing from short loops. */
  private static final int NODES_IN_EACH_IN_LANES = 300;

  /** In operations, of which a slow one counts as several. */
  private static final int TIME_IN_EACH = 14;

  /** Up to this, handing values on costs more than it gains. It costs more with AVX-512. */
  private static final int SHORT_TIME = Simd.WIDTH >= 8 ? 32 : TIME_IN_EACH;

  private static final int SLOW = 4;
  private static final int MOST_SUMS = 16;

  /** Null if the loop is best left as it is. */
  public static @Nullable Batches of(Loop loop, boolean packed, boolean mayStagger) {
    PairLoop pairs = PairLoop.of(loop);
    Packing packing = packed ? Packing.of(pairs) : null;
    if (packing != null && loop.counter.varying && !PairCost.paysInLanes(packing)) {
      packing = null;
    }
    List<Part> parts = new ArrayList<>();
    if (pairs.key() != null) {
      parts.add(new Part(Over.KEYS, pairs.keyed()));
    }
    boolean staggered =
        mayStagger && packing != null && !loop.counter.varying && waitsForTables(packing.law());
    if (packing == null) {
      int work = work(pairs.free(), false);
      int inEach = isWide(loop) ? Math.max(1, work) : work > SHORT ? NODES_IN_EACH : SHORT;
      addPieces(parts, cutUp(pairs.free(), loop, inEach, false), loop);
    } else {
      parts.add(new Part(Over.ENTRIES, packing.sieve()));
      int inEach = staggered ? NODES_IN_EACH_STAGGERED : NODES_IN_EACH_PACKED;
      cutUp(packing.law(), loop, loop.counter.varying ? NODES_IN_EACH_IN_LANES : inEach, false)
          .forEach(piece -> parts.add(new Part(Over.PACKED, piece)));
      parts.add(new Part(Over.ENTRIES, packing.sums()));
    }
    return parts.size() > 1 ? new Batches(pairs, packing, parts, staggered) : null;
  }

  /**
   * The same for a loop that reads records. All of q's values are fetched in the first part, and
   * since its lists are long, the parts are small and repay the time that a staggered loop takes to
   * fill.
   */
  public static @Nullable Batches ofRecords(Loop loop) {
    PairLoop pairs = PairLoop.of(loop);
    List<Node> fetched = new ArrayList<>(pairs.free());
    fetched.removeIf(node -> node.op != Op.OTHER);
    List<Node> rest = new ArrayList<>(pairs.free());
    rest.removeAll(fetched);
    if (work(rest, true) <= SHORT_TIME) {
      return null;
    }
    // Parts that are up to twice as long cost less than giving up their common loop.
    int staggered = Math.ceilDiv(work(rest, true), MOST_STAGGERED);
    int inEach = staggered <= 2 * TIME_IN_EACH ? Math.max(staggered, TIME_IN_EACH) : TIME_IN_EACH;
    List<List<Node>> pieces = cutUp(rest, loop, inEach, true);
    fetched.addAll(pieces.getFirst());
    pieces.set(0, fetched);
    List<Part> parts = new ArrayList<>();
    addPieces(parts, pieces, loop);
    return new Batches(pairs, null, parts, parts.size() <= MOST_STAGGERED);
  }

  /**
   * A table's numbers come long after their index, and a short law has nothing else to do
   * meanwhile.
   */
  private static boolean waitsForTables(List<Node> law) {
    return work(law, false) <= MOST_STAGGERED * NODES_IN_EACH_STAGGERED
        && law.stream().anyMatch(node -> node.op == Op.ELEMENT);
  }

  /**
   * A loop with many sums has enough independent work in each round, and their terms would not stay
   * in the nearest cache between parts.
   */
  private static boolean isWide(Loop loop) {
    return loop.carried().size() > MOST_SUMS;
  }

  /** The last piece stays with the sums, which are few. */
  private static void addPieces(List<Part> parts, List<List<Node>> pieces, Loop loop) {
    for (List<Node> piece : pieces.subList(0, pieces.size() - 1)) {
      parts.add(new Part(Over.ENTRIES, piece));
    }
    Set<Node> rest = new LinkedHashSet<>(loop.body());
    parts.forEach(part -> part.nodes().forEach(rest::remove));
    parts.add(new Part(Over.ENTRIES, List.copyOf(rest)));
  }

  /** The mode that a loop really takes, since not every one can be packed. */
  public static PairMode taken(@Nullable Batches batches, PairMode wanted) {
    boolean packs = batches != null && batches.packing != null;
    return wanted == PairMode.PACKED && !packs ? PairMode.SHARED : wanted;
  }

  /** The most neighbours in one. What its loops hand on should stay in the nearest cache. */
  public int length() {
    return packing == null ? 1024 / Simd.WIDTH : MOST_PACKED;
  }

  /** With {@code timed}, work is counted by how long its results take. */
  private static List<List<Node>> cutUp(List<Node> nodes, Loop loop, int inEach, boolean timed) {
    List<List<Node>> pieces = new ArrayList<>();
    Map<Node, Integer> reads = new HashMap<>();
    for (Node node : loop.body()) {
      for (Node operand : node.operands()) {
        reads.put(operand, reads.getOrDefault(operand, 0) + 1);
      }
    }
    List<Node> left = nodes;
    int work = work(nodes, timed);
    for (int count = Math.ceilDiv(work, inEach); count > 1 && left.size() > 1; count--) {
      int place = cut(left, reads, work / count, timed);
      pieces.add(left.subList(0, place));
      work -= work(pieces.getLast(), timed);
      left = nodes.subList(nodes.size() - left.size() + place, nodes.size());
    }
    pieces.add(left);
    return pieces;
  }

  private static int work(List<Node> nodes, boolean timed) {
    int work = 0;
    for (Node node : nodes) {
      work += work(node, timed);
    }
    return work;
  }

  private static int work(Node node, boolean timed) {
    boolean slow = node.op == Op.DIVIDE || node.op == Op.SQRT || node.op == Op.ELEMENT;
    return !PairLoop.isWork(node) ? 0 : timed && slow ? SLOW : 1;
  }

  /** Near a given amount of work, the place across which the fewest values must be handed. */
  private static int cut(List<Node> free, Map<Node, Integer> reads, int wanted, boolean timed) {
    Map<Node, Integer> readsLeft = new HashMap<>();
    Set<Node> handed = new HashSet<>();
    int best = 1;
    int leastCost = Integer.MAX_VALUE;
    int off = -wanted;
    for (int place = 1; place < free.size(); place++) {
      Node last = free.get(place - 1);
      off += work(last, timed);
      if (off > wanted / 2 && leastCost < Integer.MAX_VALUE) {
        break;
      }
      if (reads.containsKey(last)) {
        handed.add(last);
      }
      for (Node operand : last.operands()) {
        int left = readsLeft.getOrDefault(operand, reads.getOrDefault(operand, 0)) - 1;
        readsLeft.put(operand, left);
        if (left == 0) {
          handed.remove(operand);
        }
      }
      int cost = 3 * handed.size() + Math.abs(off);
      // Elements of a table that lie together are loaded at once.
      if (off >= -wanted / 2 && cost < leastCost && !free.get(place).readsAfter(last)) {
        leastCost = cost;
        best = place;
      }
    }
    return best;
  }
}
