package dev.mote.core.pass;

import dev.mote.api.Field;
import dev.mote.api.StageSpec;
import dev.mote.core.model.WorldState;
import dev.mote.core.neighbours.EntryLists;
import dev.mote.core.neighbours.NeighbourLists;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.particles.Buffers;
import dev.mote.kernel.Kernel;
import dev.mote.kernel.call.Effects;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.call.Uniforms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The particles or pairs that a pass visits. It is the engine's side of a kernel's {@link
 * Iteration}.
 */
public abstract sealed class Selection
    permits AllParticles, AllCells, NewParticles, NeighbourPairs, GivenPairs, WallPairs {
  final WorldState state;

  Selection(WorldState state) {
    this.state = state;
  }

  /** The selection that a stage's options ask for, where it visits particles that exist. */
  public static Selection of(WorldState state, StageSpec spec) {
    if (spec.links() != null) {
      return new LinkedPairs(state, spec.links());
    } else if (spec.walls()) {
      return new WallPairs(state, spec);
    }
    return spec.range() != null || spec.contact()
        ? new NeighbourPairs(state, spec)
        : new AllParticles(state);
  }

  /** It gives the same object for as long as a kernel that was compiled for it will do. */
  abstract Iteration iteration();

  /** Reads the options that are functions. Call it once a step. */
  public void prepare() {}

  /**
   * Finds what to visit now, and returns false if there is nothing. It may reorder the particles.
   */
  abstract boolean select(Uniforms uniforms);

  int from() {
    return 0;
  }

  int to() {
    return state.particles.count();
  }

  int rowOf(double id) {
    return state.particles.ids.rowOf(id);
  }

  int[] rowsInOrderOfId() {
    return state.particles.ids.inOrder(state.particles.read(Field.ID), to());
  }

  /** Where the arrays for its outputs come from. */
  Buffers buffers() {
    return state.particles.buffers;
  }

  /** The processes that each visit a part of it. */
  Communicator sharers() {
    return state.communicator;
  }

  /** The lists that blocks of rows share, if it visits the pairs in those. */
  @Nullable NeighbourLists lists() {
    return null;
  }

  /** The lists of each row, if it visits pairs that have values of their own. */
  @Nullable EntryLists entries() {
    return null;
  }

  /**
   * Takes what a pass has left in the {@link #entries}, if it is the one that counts in this step.
   */
  void finish(Effects effects) {}

  /** Brings q's values of some fields up to date, before the columns are read. */
  void refresh(List<Field> ofNeighbours) {}

  /** Fills the input slots that are not columns. */
  void bind(double[][] inputs, List<Field> ofNeighbours) {}

  /** Gives the form of a kernel that goes with {@link #blocks}. */
  Kernel traverse(Kernel kernel) {
    return kernel;
  }

  /** The lists of the chunk that holds a row. */
  NeighbourBlocks blocks(int row) {
    EntryLists entries = entries();
    return entries == null ? NeighbourBlocks.NONE : entries.blocks;
  }

  /** The callback that it runs in order to select, if any. */
  @Nullable CompiledRule test() {
    return null;
  }
}
