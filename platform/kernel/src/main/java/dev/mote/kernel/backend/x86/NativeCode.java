package dev.mote.kernel.backend.x86;

import dev.mote.kernel.backend.ArrayCopies;
import dev.mote.kernel.backend.Batches;
import dev.mote.kernel.backend.LaneCalls;
import dev.mote.kernel.backend.MachineCode;
import dev.mote.kernel.backend.ScalarCalls;
import dev.mote.kernel.backend.WholeCopies;
import dev.mote.kernel.backend.x86.ArrayArguments.Source;
import dev.mote.kernel.backend.x86.Exits.Exit;
import dev.mote.kernel.call.CompactMemory;
import dev.mote.kernel.call.EntrySlots;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.call.Uniforms;
import dev.mote.kernel.call.Workspace;
import dev.mote.kernel.cpu.ForcedVector;
import dev.mote.kernel.cpu.PairMode;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The machine code of one graph, and the Java that serves it. */
final class NativeCode implements MachineCode {
  /** The arrays of some neighbour lists, as arguments. */
  @SuppressWarnings("ArrayRecordComponent") // They are only told apart by identity.
  private record Lists(
      int[] starts,
      int[] ends,
      int[] rows,
      MemorySegment ofStarts,
      MemorySegment ofEnds,
      MemorySegment ofRows) {
    @SuppressWarnings("ReferenceEquality")
    static Lists of(NeighbourBlocks blocks) {
      if (blocks.arguments instanceof Lists known
          && known.starts == blocks.starts
          && known.ends == blocks.ends
          && known.rows == blocks.rows) {
        return known;
      }
      Lists lists =
          new Lists(
              blocks.starts,
              blocks.ends,
              blocks.rows,
              MemorySegment.ofArray(blocks.starts),
              MemorySegment.ofArray(blocks.ends),
              MemorySegment.ofArray(blocks.rows));
      blocks.arguments = lists;
      return lists;
    }
  }

  private static final int WIDTH = Simd.WIDTH;

  /** The packed pairs of so many blocks still fit into the nearest cache. */
  private static final int MOST_GROUPED = 48 / WIDTH;

  /** In rows: enough to hide the time that main memory takes. */
  private static final int LEAST_LEAD = 64;

  /** The numbers in a full queue of emitted rows, which should stay in the nearest cache. */
  private static final int QUEUE = 2048;

  /** The rows in a call with copies, so that those stay in a cache too. */
  private static final int COPIED_ROWS = 256;

  private static final int COPIED_ROWS_WITH_ENTRIES = 64;

  private final MemorySegment code;
  private final int start;
  private final Exit[] exits;
  private final int[] operandCounts;
  private final Source[] sources;
  private final int[] slots;
  private final int frameSize;

  /** The numbers for the operands of a call. The queue comes after them. */
  private final int staged;

  private final int queueRoom;
  private final BitSet readOfOthers;
  private final boolean hasEntries;
  private final boolean compact;
  private final int lastPlane;
  private final boolean packsLanes;
  private final @Nullable PairMode mode;

  /** The mode is the one that the code really takes, or null if it visits no pairs. */
  NativeCode(
      MemorySegment code,
      int start,
      List<Exit> exits,
      ArrayArguments arguments,
      BitSet readOfOthers,
      int frameSize,
      @Nullable PairMode mode,
      boolean packs) {
    this.code = code;
    this.start = start;
    this.exits = exits.toArray(new Exit[0]);
    this.frameSize = frameSize;
    this.mode = mode;
    packsLanes = packs && mode != null && mode.inLanes();
    operandCounts =
        exits.stream()
            .mapToInt(exit -> exit.node() == null ? 0 : exit.node().operands().size())
            .toArray();
    sources = arguments.sources.toArray(new Source[0]);
    compact = arguments.has(Source.ENTRY_OUTPUT, EntrySlots.HEADERS);
    lastPlane = arguments.lastPlane;
    hasEntries =
        arguments.sources.contains(Source.ENTRY_INPUT)
            || arguments.sources.contains(Source.ENTRY_OUTPUT);
    slots = arguments.slots.stream().mapToInt(Integer::intValue).toArray();
    staged = WIDTH * Arrays.stream(operandCounts).max().orElse(0);
    queueRoom =
        Arrays.stream(this.exits).anyMatch(exit -> isEmit(exit.node()))
            ? QUEUE + WIDTH + staged
            : 0;
    this.readOfOthers = readOfOthers;
  }

  private static boolean isEmit(@Nullable Node node) {
    return node != null && node.op == Op.EMIT;
  }

  @Override
  public boolean vectorised() {
    return true;
  }

  @Override
  public void run(
      double[][] inputs,
      double[][] outputs,
      Uniforms uniforms,
      NeighbourBlocks blocks,
      int from,
      int to,
      Workspace workspace) {
    runCountingCalls(inputs, outputs, uniforms, blocks, from, to, workspace);
  }

  @Override
  public boolean compactsMemory() {
    return compact;
  }

  boolean callsJava() {
    return Arrays.stream(exits).anyMatch(exit -> exit.node() != null && !isEmit(exit.node()));
  }

  /** The blocks in a range of rows, plus the rounds of their pair loops. */
  long rounds(NeighbourBlocks blocks, int from, int to) {
    int first = (from - blocks.firstRow) / WIDTH;
    int count = Math.ceilDiv(to - from, WIDTH);
    long entries = mode == null ? 0 : blocks.entries(first, first + count);
    return count + (mode != null && mode.inLanes() ? entries / WIDTH : entries);
  }

  /** Runs, and says how often Java had to work something out. */
  long runCountingCalls(
      double[][] inputs,
      double[][] outputs,
      Uniforms uniforms,
      NeighbourBlocks blocks,
      int from,
      int to,
      Workspace workspace) {
    long calls = 0;
    int most = hasEntries ? COPIED_ROWS_WITH_ENTRIES : COPIED_ROWS;
    for (int row = from, end; row < to; row = end) {
      end = sources.length > ArrayArguments.MOST ? Math.min(to, (row / most + 1) * most) : to;
      calls += runOnce(inputs, outputs, uniforms, blocks, row, end, workspace);
    }
    return calls;
  }

  private long runOnce(
      double[][] inputs,
      double[][] outputs,
      Uniforms uniforms,
      NeighbourBlocks blocks,
      int from,
      int to,
      Workspace workspace) {
    long calls = 0;
    NativeScratch scratch =
        NativeScratch.of(workspace, frameSize, staged + queueRoom, sources.length);
    bind(scratch, inputs, outputs, uniforms, blocks, from, to);
    int passed = Math.min(sources.length, ArrayArguments.MOST);
    if (passed < sources.length) {
      copyIn(scratch, inputs, uniforms, blocks, from, to);
    }
    int before = from % WIDTH;
    int row = from - before;
    if (before > 0) {
      // Whole blocks are stored, so the rows before the first are put back afterwards.
      double[][] kept = scratch.heads;
      for (int index = 0; index < passed; index++) {
        if (sources[index] == Source.OUTPUT) {
          System.arraycopy(outputs[slots[index]], row, kept[index], 0, before);
        }
      }
      calls += execute(scratch, uniforms, row, Math.min(to, row + WIDTH), before);
      for (int index = 0; index < passed; index++) {
        if (sources[index] == Source.OUTPUT) {
          System.arraycopy(kept[index], 0, outputs[slots[index]], row, before);
        }
      }
      row += WIDTH;
    }
    if (row < to) {
      calls += execute(scratch, uniforms, row, to, 0);
    }
    if (passed < sources.length) {
      copyOut(scratch, outputs, blocks, from, to);
    }
    ForcedVector.count(mode);
    return calls;
  }

  /** Of most arrays that could not be passed, it copies only the part that belongs to some rows. */
  private void copyIn(
      NativeScratch scratch,
      double[][] inputs,
      Uniforms uniforms,
      NeighbourBlocks blocks,
      int from,
      int to) {
    int firstRow = from - from % WIDTH;
    int rows = Math.ceilDiv(to, WIDTH) * WIDTH;
    int firstEntry = firstEntry(blocks, from);
    int entries = entries(blocks, from, to);
    int longest = Math.max(Slots.CONSTANT_LENGTH, Math.max(rows - firstRow, entries - firstEntry));
    ArrayCopies copies = scratch.copies;
    copies.start((sources.length - ArrayArguments.MOST) * ArrayCopies.room(longest));
    Arrays.fill(scratch.whole, null);
    for (int index = ArrayArguments.MOST; index < sources.length; index++) {
      int slot = slots[index];
      boolean constant = sources[index] == Source.INPUT && isConstant(inputs, uniforms, slot);
      scratch.header[ArrayArguments.rowMask(index)] = constant ? 0 : -1;
      if (sources[index] == Source.TABLE
          || (sources[index] == Source.INPUT && readOfOthers.get(slot))) {
        scratch.whole[index] =
            sources[index] == Source.TABLE ? uniforms.tables[slot] : inputs[slot];
        continue;
      }
      scratch.header[ArrayArguments.addressOfCopy(index)] =
          switch (sources[index]) {
            case INPUT ->
                constant
                    ? copies.add(inputs[slot], 0, WIDTH)
                    : copies.add(inputs[slot], firstRow, Math.min(rows, inputs[slot].length));
            case OUTPUT -> copies.reserve(firstRow, rows);
            case ENTRY_INPUT -> copies.add(blocks.inputs[slot], firstEntry, entries);
            case ENTRY_OUTPUT -> copies.reserve(firstEntry, entries);
            default -> throw new IllegalStateException(sources[index] + " is never copied");
          };
    }
    long[] addresses = WholeCopies.of(uniforms, this, scratch.whole);
    for (int index = ArrayArguments.MOST; index < sources.length; index++) {
      double[] whole = scratch.whole[index];
      if (whole != null) {
        scratch.header[ArrayArguments.addressOfCopy(index)] = addresses[index];
        scratch.header[ArrayArguments.lastIndex(index)] = whole.length - 1L;
      }
    }
  }

  private void copyOut(
      NativeScratch scratch, double[][] outputs, NeighbourBlocks blocks, int from, int to) {
    int firstEntry = firstEntry(blocks, from);
    int entries = entries(blocks, from, to);
    for (int index = ArrayArguments.MOST; index < sources.length; index++) {
      long address = scratch.header[ArrayArguments.addressOfCopy(index)];
      if (sources[index] == Source.OUTPUT) {
        scratch.copies.read(address, outputs[slots[index]], from, to);
      } else if (sources[index] == Source.ENTRY_OUTPUT) {
        scratch.copies.read(address, blocks.outputs[slots[index]], firstEntry, entries);
      }
    }
  }

  private int firstEntry(NeighbourBlocks blocks, int from) {
    return hasEntries ? blocks.starts[(from - blocks.firstRow) / WIDTH] : 0;
  }

  /** Where the entries of some rows end, if it has arrays with a value for each. */
  private int entries(NeighbourBlocks blocks, int from, int to) {
    return hasEntries
        ? blocks.furthest(
            (from - blocks.firstRow) / WIDTH, Math.ceilDiv(to - blocks.firstRow, WIDTH))
        : 0;
  }

  private static boolean isConstant(double[][] inputs, Uniforms uniforms, int slot) {
    return inputs[slot].length == Slots.CONSTANT_LENGTH || uniforms.constantInputs.get(slot);
  }

  /** The code checks no index but those of tables, so this checks the arrays that it writes. */
  private void bind(
      NativeScratch scratch,
      double[][] inputs,
      double[][] outputs,
      Uniforms uniforms,
      NeighbourBlocks blocks,
      int from,
      int to) {
    long[] header = scratch.header;
    header[ArrayArguments.RANGE] = Double.doubleToRawLongBits(uniforms.range);
    header[ArrayArguments.SQUARED_LIMIT] = Double.doubleToRawLongBits(uniforms.squaredLimit);
    header[ArrayArguments.FIRST_ID] = Double.doubleToRawLongBits(uniforms.firstId);
    header[ArrayArguments.RANDOM_KEY] = uniforms.randomKey;
    header[ArrayArguments.END] = Double.doubleToRawLongBits(to);
    header[ArrayArguments.FIRST_ROW] = blocks.firstRow;
    header[ArrayArguments.INPUT_PLANE] = blocks.inputPlane;
    header[ArrayArguments.OUTPUT_PLANE] = blocks.outputPlane;
    int rows = Math.ceilDiv(to, WIDTH) * WIDTH;
    int entries = entries(blocks, from, to);
    if (packsLanes) {
      int longest =
          blocks.longest((from - blocks.firstRow) / WIDTH, (rows - blocks.firstRow) / WIDTH);
      header[ArrayArguments.GROUP_ROWS] =
          (long) WIDTH * Math.min(MOST_GROUPED, Batches.MOST_PACKED * WIDTH / Math.max(1, longest));
      int lead =
          blocks.lead(
              (from - blocks.firstRow) / WIDTH,
              (rows - blocks.firstRow) / WIDTH,
              uniforms.firstGhost);
      header[ArrayArguments.LEAD] = lead + lead / 4L + LEAST_LEAD;
    }
    if (compact) {
      header[ArrayArguments.MEMORY_START] =
          CompactMemory.start(blocks.starts[(from - blocks.firstRow) / WIDTH], from);
    }
    for (int index = 0; index < Math.min(sources.length, ArrayArguments.MOST); index++) {
      int slot = slots[index];
      scratch.segments[index] =
          switch (sources[index]) {
            case HEADER -> scratch.headerSegment;
            case STARTS -> Lists.of(blocks).ofStarts;
            case ENDS -> Lists.of(blocks).ofEnds;
            case ROWS -> Lists.of(blocks).ofRows;
            case RECORDS -> uniforms.records;
            case STAGING -> scratch.argument(index, scratch.numbers, staged + queueRoom);
            case UNIFORMS -> scratch.argument(index, uniforms.values, 1);
            case TABLE -> scratch.argument(index, uniforms.tables[slot], 1);
            case INPUT -> {
              header[ArrayArguments.rowMask(index)] = isConstant(inputs, uniforms, slot) ? 0 : -1;
              yield scratch.argument(index, inputs[slot], 1);
            }
            case OUTPUT -> scratch.argument(index, outputs[slot], rows);
            case ENTRY_INPUT ->
                scratch.argument(
                    index, blocks.inputs[slot], needed(slot, entries, rows, blocks.inputPlane));
            case ENTRY_OUTPUT ->
                scratch.argument(
                    index, blocks.outputs[slot], needed(slot, entries, rows, blocks.outputPlane));
          };
    }
  }

  private int needed(int slot, int entries, int rows, int plane) {
    if (EntrySlots.memoryIndex(slot) >= 0) {
      return lastPlane * plane + (compact ? CompactMemory.start(entries, rows) : entries);
    }
    return slot == EntrySlots.HEADERS ? entries / WIDTH : slot == EntrySlots.INITIAL ? 1 : entries;
  }

  private long execute(
      NativeScratch scratch, Uniforms uniforms, int from, int to, int skippedLanes) {
    for (int lane = 0; lane < WIDTH; lane++) {
      scratch.header[ArrayArguments.LANES + lane] =
          Double.doubleToRawLongBits(lane < skippedLanes ? Double.POSITIVE_INFINITY : lane);
    }
    // The frame is not freed meanwhile, since the workspace keeps its scratch.
    long frame = scratch.frame.address();
    long calls = 0;
    scratch.header[ArrayArguments.QUEUE_END] = (long) (staged + QUEUE) * Double.BYTES;
    for (int resume = start; ; ) {
      scratch.header[ArrayArguments.QUEUED] = (long) staged * Double.BYTES;
      int exit =
          (int)
              NativeCalls.call(code, frame, code.address() + resume, from, to, 0, scratch.segments);
      Node node = exit == Exits.DONE ? null : exits[exit].node();
      emitQueued(scratch, uniforms);
      if (node != null && !isEmit(node)) {
        serve(node, operandCounts[exit], scratch, uniforms);
        calls++;
      } else if (exit == Exits.DONE || uniforms.interrupted.getOpaque()) {
        break;
      }
      resume = exits[exit].resume();
    }
    return calls;
  }

  private void emitQueued(NativeScratch scratch, Uniforms uniforms) {
    long end = scratch.header[ArrayArguments.QUEUED] / Double.BYTES;
    for (int at = staged; at < end; ) {
      int exit = (int) Double.doubleToRawLongBits(scratch.numbers[at]);
      int output = (int) Objects.requireNonNull(exits[exit].node()).detail;
      LaneCalls.emitFrom(at + WIDTH, scratch, uniforms, WIDTH, output, operandCounts[exit]);
      at += (1 + operandCounts[exit]) * WIDTH;
    }
  }

  private static void serve(Node node, int operands, NativeScratch scratch, Uniforms uniforms) {
    double[] numbers = scratch.numbers;
    int detail = (int) node.detail;
    if (!node.varying) {
      Arrays.fill(
          numbers,
          0,
          WIDTH,
          switch (node.op) {
            case CALL -> ScalarCalls.call(true, numbers[WIDTH], numbers[2 * WIDTH], detail);
            case ROW_OF -> ScalarCalls.rowOf(uniforms, true, numbers[WIDTH]);
            default -> ScalarCalls.squaredBound(numbers[0], detail != 0);
          });
      return;
    }
    switch (node.op) {
      case CALL -> LaneCalls.call(numbers, detail);
      case ROW_OF -> LaneCalls.rowOf(numbers, uniforms);

      case HOST -> LaneCalls.host(scratch, uniforms, WIDTH, detail, operands);
      case FAIL -> LaneCalls.fail(scratch, WIDTH, detail, operands);
      default -> throw new IllegalStateException("Java is not asked for " + node.op);
    }
  }
}
