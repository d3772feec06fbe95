package dev.mote.core.pass;

import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.core.model.WorldState;
import dev.mote.core.selection.GivenPairs;
import dev.mote.core.selection.Selection;
import dev.mote.core.state.Growth;
import dev.mote.core.topology.LinkSet;
import dev.mote.kernel.call.Draws;
import dev.mote.kernel.call.EmittedRows;
import dev.mote.kernel.call.Output;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.List;
import java.util.Objects;

/**
 * The pairs of a {@code match}. It goes through the candidates, nearest first, and takes those
 * whose ends are both free.
 */
public final class MatchedPairs extends GivenPairs {
  private static final List<Output> CANDIDATES = List.of(new Output.Candidate());
  private static final Rule ALWAYS = new Rule.Compiled(code -> code.result(code.constant(1)));

  private final Pass where;
  private final boolean randomTies;
  private final IntComparator nearestFirst = this::compare;
  private final LongOpenHashSet taken = new LongOpenHashSet();
  private EmittedRows candidates = new EmittedRows();
  private int[] order = {};

  public MatchedPairs(WorldState state, StageSpec match) {
    super(state, match.links());
    StageSpec spec =
        StageSpec.of(StageKind.WHERE, match.name() + ".where")
            .withPlace(match.place())
            .withOwnDraws(match.ownDraws());
    randomTies = match.randomTies();
    where =
        new Pass(
            Selection.of(state, match),
            spec,
            TypeFilter.apply(match, Objects.requireNonNullElse(match.where(), ALWAYS)));
  }

  @Override
  public void prepare() {
    where.selection.prepare();
  }

  /** The callback that it runs in order to select. */
  CompiledRule test() {
    return where.rule;
  }

  @Override
  protected void update() {
    begin(0);
    if (!where.run()) {
      return;
    }
    candidates = state.communicator.gather(where.emitted(), CANDIDATES);
    int found = candidates.size();
    order = order.length < found ? new int[Growth.roomy(found)] : order;
    for (int i = 0; i < found; i++) {
      order[i] = i;
    }
    IntArrays.quickSort(order, 0, found, nearestFirst);
    begin(found);
    taken.clear();
    LinkSet links = links();
    for (int i = 0; i < found; i++) {
      long a = lower(order[i]);
      long b = higher(order[i]);
      if (!taken.contains(a) && !taken.contains(b)) {
        taken.add(a);
        taken.add(b);
        add(a, b, links == null ? 0 : links.find(a, b));
      }
    }
    locate();
  }

  private long lower(int row) {
    return (long)
        Math.min(candidates.particle(row), candidates.value(row, Output.Candidate.OTHER_ID));
  }

  private long higher(int row) {
    return (long)
        Math.max(candidates.particle(row), candidates.value(row, Output.Candidate.OTHER_ID));
  }

  /** A draw that the pair's own callback cannot make. */
  private double lot(int row) {
    return Draws.uniform(
        Draws.stream(where.uniforms.randomKey, (double) lower(row), (double) higher(row)), -1);
  }

  private int compare(int one, int other) {
    int sign =
        Double.compare(
            candidates.value(one, Output.Candidate.DISTANCE),
            candidates.value(other, Output.Candidate.DISTANCE));
    sign = sign != 0 || !randomTies ? sign : Double.compare(lot(one), lot(other));
    sign = sign != 0 ? sign : Long.compare(lower(one), lower(other));
    return sign != 0 ? sign : Long.compare(higher(one), higher(other));
  }
}
