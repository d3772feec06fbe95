package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;

import dev.mote.kernel.backend.Batches;
import dev.mote.kernel.backend.RecordLayout;
import dev.mote.kernel.backend.x86.ArrayArguments.Source;
import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Assembler.When;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the loops of a graph. One with no loop inside keeps what it can in registers. */
final class LoopWriter {
  /** For a lighter pair loop, a mispredicted branch costs more than the vectors that it skips. */
  private static final int WORTH_SKIPPING = 80;

  /** A longer loop has no register to spare, so it is not written twice to find one. */
  private static final int MOST_TO_PIN_FOR = 200;

  /** In bytes. */
  private static final int LIST_AHEAD = 1536;

  /** The rounds by which a staggered part follows the one before. */
  private static final int LAG = 3;

  /** The registers that carried values leave to the others. */
  private static final int LEAST_UNPINNED = 8;

  /**
   * What a loop does each time.
   *
   * @param kept the values that {@code start} writes or {@code end} reads
   * @param skips whether its guard may end it early
   */
  record Round(
      List<Node> nodes,
      List<Node> carried,
      List<Node> kept,
      boolean skips,
      Consumer<RegisterAllocator> start,
      Consumer<RegisterAllocator> end) {
    static Round of(List<Node> nodes, List<Node> carried, boolean skips) {
      return new Round(nodes, carried, List.of(), skips, _ -> {}, _ -> {});
    }

    Round startingWith(Runnable first) {
      return new Round(nodes, carried, kept, skips, _ -> first.run(), end);
    }
  }

  private final VectorUnit unit;
  private final Assembler code;
  private final Exits exits;
  private final @Nullable Batches batches;

  /** What takes the place of the body of the loop over rows, in one of some {@link SplitRows}. */
  private final @Nullable List<Node> rowBody;

  LoopWriter(
      VectorUnit unit, Exits exits, @Nullable Batches batches, @Nullable List<Node> rowBody) {
    this.rowBody = rowBody;
    this.unit = unit;
    this.exits = exits;
    this.batches = batches;
    code = unit.code;
  }

  void write(Graph graph) {
    Loop pairs = graph.pairLoop();
    if (pairs != null) {
      TableReads.copyShort(unit, pairs);
    }
    round(Round.of(graph.top().body(), List.of(), false), Map.of(), new BitSet());
  }

  /** Writes some nodes, and leaves the allocator after the last. */
  void write(List<Node> nodes, RegisterAllocator registers, @Nullable List<Integer> skips) {
    NodeWriter writer = new NodeWriter(unit, exits, registers);
    writer.lookAhead(nodes);
    for (Node node : nodes) {
      registers.advance();
      if (node.op == Op.LOOP) {
        Loop loop = node.graph().loop(node);
        loop.carried().forEach(value -> registers.copy(unit.frame.home(value), value.operand(0)));
        registers.flush();
        loop(loop);
      } else if (node.op == Op.GUARD) {
        if (skips != null && node.detail == 0) {
          skips.add(exits.jumpIfNone(registers.read(node.operand(0))));
        }
      } else if (VectorValues.isOwn(node)) {
        writer.write(node);
        if (unit.frame.planes.containsKey(node)) {
          registers.export(node);
        }
      }
    }
    registers.advance();
  }

  private void round(Round round, Map<Node, Integer> pins, BitSet touched) {
    RegisterAllocator registers =
        new RegisterAllocator(unit, round.nodes, round.carried, round.kept, pins, touched);
    List<Integer> skips = new ArrayList<>();
    round.start.accept(registers);
    write(round.nodes, registers, round.skips ? skips : null);
    round.end.accept(registers);
    registers.carryOn(round.carried);
    skips.forEach(code::land);
  }

  private void loop(Loop loop) {
    switch (loop.kind) {
      case ROWS -> rows(loop);
      case NEIGHBOURS, LANE_NEIGHBOURS -> neighbours(loop);
      case FORMULA, ONCE -> repeat(loop);
    }
  }

  private void rows(Loop loop) {
    if (batches != null && batches.packing() != null && batches.pairs().loop().counter.varying) {
      // It leaves no rows, unless a list is too long for it.
      new PackedLanes(unit, this, new BatchLoops(unit, this, batches), batches, batches.packing())
          .writeGroups(loop);
    }
    List<Node> nodes = ListScheduler.order(rowBody == null ? loop.body() : rowBody);
    count(Gpr.ROW, KernelFrame.LAST_ROW, unit.lanes, Round.of(nodes, loop.carried(), false));
  }

  /** Writes some nodes once, and leaves some values in their homes. */
  void writeOnce(List<Node> nodes, List<Node> kept, Consumer<RegisterAllocator> end) {
    round(
        new Round(nodes, List.of(), kept, false, _ -> {}, end.andThen(RegisterAllocator::flush)),
        Map.of(),
        new BitSet());
  }

  /** Finds the entries of the present block, and burns their fuel. */
  void findList(Loop loop) {
    code.load(Gpr.TEMPORARY, register(Gpr.ROW));
    code.subtract(Gpr.TEMPORARY, unit.arguments.header(ArrayArguments.FIRST_ROW));
    code.shift(Gpr.TEMPORARY, -Integer.numberOfTrailingZeros(unit.lanes));
    code.loadInt(Gpr.ENTRY, unit.arguments.listed(Source.STARTS, Gpr.TEMPORARY));
    code.loadInt(Gpr.END, unit.arguments.listed(Source.ENDS, Gpr.TEMPORARY));
    code.load(Gpr.ARRAY, register(Gpr.END));
    code.subtract(Gpr.ARRAY, register(Gpr.ENTRY));
    code.set(register(Gpr.TEMPORARY), Math.ceilDiv(weight(loop), step(loop)));
    code.multiply(Gpr.TEMPORARY, register(Gpr.ARRAY));
    exits.burnFuel();
  }

  private void neighbours(Loop loop) {
    findList(loop);
    boolean recorded = unit.recorded.length > 0;
    if ((!loop.counter.varying || (recorded && Gpr.NEIGHBOUR + unit.lanes <= Gpr.FIRST_SPARE))
        && loop.body().stream()
            .noneMatch(node -> node.op == Op.LOOP || Exits.SERVED.contains(node.op))) {
      unit.arguments.pin(Source.ROWS, 0);
      if (recorded) {
        unit.arguments.pin(Source.RECORDS, 0);
      }
      for (Node node : loop.body()) {
        if (node.op == Op.OTHER && !recorded) {
          unit.arguments.pin(Source.INPUT, (int) node.detail);
        }
      }
    }
    if (batches != null) {
      new BatchLoops(unit, this, batches).write();
    } else {
      whole(loop);
    }
    unit.arguments.unpinAll();
  }

  private void whole(Loop loop) {
    boolean skips = !loop.counter.varying && weight(loop) > WORTH_SKIPPING;
    count(
        Gpr.ENTRY,
        register(Gpr.END),
        step(loop),
        new Round(
            loop.body(), loop.carried(), List.of(), skips, _ -> loadNeighbours(loop), _ -> {}));
  }

  /** How many entries of a list one round takes. */
  int step(Loop loop) {
    return loop.counter.varying ? unit.lanes : 1;
  }

  /** Loads their rows, or where among the numbers their records start. */
  void loadNeighbours(Loop loop) {
    int rows = unit.arguments.array(Source.ROWS, 0);
    if (loop.counter.varying) {
      code.prefetch(new Memory(rows, Gpr.ENTRY, 2, 0), LIST_AHEAD);
    }
    for (int lane = 0; lane < step(loop); lane++) {
      Memory row = new Memory(rows, Gpr.ENTRY, 2, lane * Integer.BYTES);
      if (unit.recorded.length > 0) {
        code.loadIntTimes(Gpr.NEIGHBOUR + lane, row, RecordLayout.length(unit.recorded.length));
      } else {
        code.loadInt(Gpr.NEIGHBOUR + lane, row);
      }
    }
  }

  private static int weight(Loop loop) {
    int weight = 1;
    for (Node node : loop.body()) {
      weight += node.op == Op.LOOP ? weight(node.graph().loop(node)) : 1;
    }
    return weight;
  }

  /** Runs a round for as long as a counter is below its limit. */
  void count(int counter, Operand limit, int step, Round round) {
    code.compare(counter, limit);
    int none = code.jump(When.NOT_LESS);
    Map<Node, Integer> pins = loadPins(List.of(round));
    code.align();
    int head = code.position();
    round(round, pins, new BitSet());
    code.add(register(counter), step);
    code.compare(counter, limit);
    code.jumpBack(When.LESS, head);
    storeCarried(round, pins);
    code.land(none);
  }

  /**
   * Runs the parts of a round in one loop, each some rounds behind the one before. What a part
   * reads is then ready, and all kinds of execution unit are busy at once. {@link Gpr#PLACE} starts
   * at 0, and may itself be the counter.
   */
  void stagger(int counter, Operand limit, int step, List<Round> parts) {
    code.set(register(Gpr.PLACE), 0);
    code.compare(counter, limit);
    int none = code.jump(When.NOT_LESS);
    int last = parts.size() - 1;
    Memory firsts = noteLagged(register(counter), parts.size(), step);
    Memory ends = noteLagged(limit, parts.size(), step);
    Map<Node, Integer> pins = loadPins(parts);
    code.align();
    int head = code.position();
    for (int index = 0; index <= last; index++) {
      List<Integer> skips = new ArrayList<>();
      if (index > 0) {
        code.compare(counter, firsts.plus(index * Long.BYTES));
        skips.add(code.jump(When.LESS));
      }
      if (index < last) {
        code.compare(counter, ends.plus(index * Long.BYTES));
        skips.add(code.jump(When.NOT_LESS));
      }
      writeBehind(parts.get(index), index * LAG, counter == Gpr.ENTRY ? step : 0, pins);
      skips.forEach(code::land);
    }
    if (counter != Gpr.PLACE) {
      code.add(register(Gpr.PLACE), unit.frame.vectorBytes);
    }
    code.add(register(counter), step);
    code.compare(counter, ends.plus(last * Long.BYTES));
    code.jumpBack(When.LESS, head);
    code.load(counter, limit);
    storeCarried(parts.getLast(), pins);
    code.land(none);
  }

  /** Keeps in the frame, for each part, a number plus the steps by which that part lags. */
  private Memory noteLagged(Operand number, int parts, int step) {
    Memory words = unit.frame.allocate(Math.ceilDiv(parts, unit.lanes));
    code.load(Gpr.TEMPORARY, number);
    for (int index = 0; index < parts; index++) {
      code.store(words.plus(index * Long.BYTES), Gpr.TEMPORARY);
      code.add(register(Gpr.TEMPORARY), LAG * step);
    }
    return words;
  }

  private void writeBehind(Round part, int rounds, int entriesInEach, Map<Node, Integer> pins) {
    int entries = 0;
    for (Node node : part.nodes) {
      boolean indexed = !node.operands().isEmpty() && node.operand(0).type == Type.INDEX;
      entries = indexed ? rounds * entriesInEach : entries;
    }
    if (entries > 0) {
      code.add(register(Gpr.ENTRY), -entries);
    }
    unit.frame.roundsBehind = rounds;
    round(part, pins, new BitSet());
    unit.frame.roundsBehind = 0;
    if (entries > 0) {
      code.add(register(Gpr.ENTRY), entries);
    }
  }

  private void repeat(Loop loop) {
    Round round =
        new Round(
            loop.body(),
            loop.carried(),
            List.of(loop.again()),
            false,
            _ -> {},
            registers -> unit.toLaneBits(Gpr.TEMPORARY, registers.read(loop.again())));
    Map<Node, Integer> pins = loadPins(List.of(round));
    int head = code.position();
    code.set(register(Gpr.TEMPORARY), weight(loop));
    exits.burnFuel(pins.values().stream().mapToInt(Integer::intValue).toArray());
    round(round, pins, new BitSet());
    code.test(Gpr.TEMPORARY);
    code.jumpBack(When.NOT_ZERO, head);
    storeCarried(round, pins);
  }

  /** The last of the rounds has the carried values. */
  private Map<Node, Integer> loadPins(List<Round> rounds) {
    Map<Node, Integer> pins = new LinkedHashMap<>();
    List<Node> nodes = new ArrayList<>();
    rounds.forEach(round -> nodes.addAll(round.nodes));
    if (nodes.stream().noneMatch(node -> node.op == Op.LOOP)) {
      int register = unit.endOfFree(false);
      for (Node value : rounds.getLast().carried) {
        if (register > unit.firstFree(false) + LEAST_UNPINNED) {
          pins.put(value, --register);
        }
      }
      if (nodes.size() <= MOST_TO_PIN_FOR) {
        pinInvariants(rounds, nodes, pins);
      }
    }
    pins.forEach((value, register) -> unit.load(register, unit.frame.home(value)));
    return pins;
  }

  /** Values from outside get the registers that a trial has left untouched. */
  private void pinInvariants(List<Round> rounds, List<Node> nodes, Map<Node, Integer> pins) {
    BitSet taken = new BitSet();
    int position = code.position();
    int exitCount = exits.all.size();
    Set<Node> invariants = VectorValues.readBy(nodes);
    for (Round round : rounds) {
      round(round, pins, taken);
      round.nodes.forEach(invariants::remove);
      round.carried.forEach(invariants::remove);
      round.kept.forEach(invariants::remove);
    }
    code.rewind(position);
    exits.all.subList(exitCount, exits.all.size()).clear();
    pins.values().forEach(taken::set);
    for (Node value : invariants) {
      boolean booleans = value.type == Type.BOOLEAN;
      int free = taken.nextClearBit(unit.firstFree(booleans));
      if (free < unit.endOfFree(booleans) && !unit.frame.planes.containsKey(value)) {
        taken.set(free);
        pins.put(value, free);
      }
    }
  }

  private void storeCarried(Round round, Map<Node, Integer> pins) {
    pins.forEach((value, register) -> {
      if (round.carried.contains(value)) {
        unit.store(unit.frame.home(value), register);
      }
    });
  }
}
