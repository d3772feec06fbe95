package dev.mote.kernel.backend;

import dev.mote.kernel.cpu.PairMode;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.util.List;
import java.util.Set;

/**
 * Roughly, the cycles in one round of a pair loop. They choose between ways to the same bits.
 *
 * @param shared when one neighbour meets all lanes
 * @param perLane when each lane fetches a neighbour of its own
 * @param byRecords the same from records, or infinity
 * @param sieving what is left of {@code perLane} if its law will run on packed pairs, or infinity
 * @param packing what is left of {@code shared} when the law runs on packed pairs, or infinity
 * @param law what a vector of those then takes
 */
public record PairCost(
    double shared, double perLane, double byRecords, double sieving, double packing, double law) {
  private static final double FETCH = 0.65 * Simd.WIDTH;
  private static final double FETCH_PART = 0.3 * Simd.WIDTH;
  private static final double PERMUTE = 2;
  private static final double LANE_BY_LANE = 6.0 * Simd.WIDTH;

  /** Only AVX-512 has instructions for it. With AVX2 it takes a few, and with less a loop. */
  private static final double PACK =
      Simd.WIDTH >= 8 ? 2.2 : Simd.WIDTH >= 4 ? 3.5 : Double.POSITIVE_INFINITY;

  /** Only machine code packs lists in lanes, and that is as quick with AVX2. */
  private static final double PACK_IN_LANES = 2.2;

  /** The share of the law that this spares if two pairs in five are in range, as among grains. */
  private static final double SPARED = 0.6;

  /** Beyond these cycles, a loop over records loses this share in handing values between parts. */
  private static final double LONGEST_UNHINDERED = 32;

  private static final double STAGGERING = 0.6;

  /** No loop as cheap as this gains by packing. */
  private static final double CHEAP = 16;

  /** Takes a scheduled graph. Only machine code reads records. */
  public static PairCost of(Graph graph, boolean machineCode) {
    Loop loop = graph.pairLoop();
    if (loop == null) {
      return new PairCost(0, 0, 0, 0, 0, 0);
    }
    PairLoop pairs = PairLoop.of(loop);
    double shared = cycles(graph, pairs.leadingTo(loop.body(), Set.of()), false);
    double perLane = cycles(graph, loop.body(), true);
    for (Node node : pairs.keyed()) {
      // A table by type is short enough for AVX-512 to read it by a permutation.
      boolean permuted = machineCode && Simd.WIDTH == 8 && node.op == Op.ELEMENT;
      perLane -= permuted ? cycles(node.op) - PERMUTE : 0;
    }
    int slots = machineCode ? RecordLayout.slots(graph, PairMode.RECORDS).length : 0;
    double byRecords =
        slots == 0
            ? Double.POSITIVE_INFINITY
            : perLane - slots * FETCH + Math.ceilDiv(slots, RecordLayout.PART) * FETCH_PART;
    byRecords += STAGGERING * Math.max(0, byRecords - LONGEST_UNHINDERED);
    Packing packing = shared > CHEAP ? Packing.of(pairs) : null;
    if (packing == null) {
      return new PairCost(
          shared, perLane, byRecords, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, 0);
    }
    double around = cycles(graph, packing.sieve(), false) + cycles(graph, packing.sums(), false);
    double moving = PACK * (packing.inputs().size() + packing.results().size());
    double sieving =
        cycles(graph, pairs.leadingTo(List.of(pairs.inRange()), Set.of()), true)
            + PACK_IN_LANES * (loop.carried().size() + 3);
    return new PairCost(
        shared,
        perLane,
        byRecords,
        machineCode && SPARED * perLane > sieving ? sieving : Double.POSITIVE_INFINITY,
        around + moving,
        cycles(graph, packing.law(), false));
  }

  /** Some rounds that fetch from columns, whose pairs in range would fill so many vectors. */
  public double byColumns(double rounds, double vectors) {
    return sieving < perLane ? rounds * sieving + vectors * perLane : rounds * perLane;
  }

  /** Whether to pack a list for each lane. Given pairs, which fetch nothing, are all in range. */
  static boolean paysInLanes(Packing packing) {
    Graph graph = packing.law().getFirst().graph();
    long moved =
        packing.results().size()
            + packing.inputs().stream().filter(input -> input.scope.isOverPairs()).count();
    return packing.sieve().stream().anyMatch(node -> node.op == Op.OTHER)
        && SPARED * cycles(graph, packing.law(), true)
                - cycles(
                    graph, packing.sieve().stream().filter(packing.law()::contains).toList(), true)
            > PACK_IN_LANES * (double) (moved + 3) + cycles(graph, packing.sums(), true);
  }

  private static double cycles(Graph graph, List<Node> nodes, boolean perLane) {
    double cycles = 0;
    for (Node node : nodes) {
      if (node.op == Op.LOOP) {
        cycles += cycles(graph, graph.loop(node).body(), perLane);
      } else if (perLane || node.varying) {
        int place = node.op == Op.ELEMENT ? nodes.indexOf(node) : 0;
        boolean follows = place > 0 && node.readsAfter(nodes.get(place - 1));
        cycles += follows ? FETCH / 2 : cycles(node.op);
      }
    }
    return cycles;
  }

  private static double cycles(Op op) {
    return switch (op) {
      case SPREAD, GUARD, TO_BITS, FROM_BITS, AND, NOT -> 0;
      case OTHER, OTHER_ROW -> FETCH;
      case SQRT -> 10;
      case DIVIDE, MIN, MAX, BITS_MULTIPLY -> 2.5;
      case ELEMENT, LOOK_UP -> 3 * FETCH;
      case CALL, ROW_OF, HOST -> LANE_BY_LANE;
      default -> 0.45;
    };
  }
}
