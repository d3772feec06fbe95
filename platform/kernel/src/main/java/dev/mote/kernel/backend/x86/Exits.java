package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;

import dev.mote.kernel.backend.x86.ArrayArguments.Source;
import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Assembler.When;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the way in and the ways out. The code cannot call Java, so it saves its registers and
 * returns the number of an exit, and Java calls it again with the place at which to go on.
 *
 * <p>It is a System V function of the frame, that place, the first row, the end of the rows, two
 * unused words and the {@link ArrayArguments}.
 */
final class Exits {
  /** What the code returns when it is done. */
  static final int DONE = -1;

  /** What Java works out. */
  static final Set<Op> SERVED =
      Set.of(Op.CALL, Op.ROW_OF, Op.HOST, Op.SQUARED_BOUND, Op.EMIT, Op.FAIL);

  /** Roughly in vector instructions, so that no call holds the collector up for long. */
  private static final int FUEL = 1 << 22;

  /** Those that a function must keep: rbx, rbp and r12 to r15. */
  private static final List<Integer> KEPT = List.of(3, 5, 12, 13, 14, 15);

  private static final int FIRST_PARAMETER = 7;
  private static final int SECOND_PARAMETER = 6;
  private static final int THIRD_PARAMETER = 2;
  private static final int FOURTH_PARAMETER = 1;

  /**
   * @param node what Java is to work out, or has found the queue full; null if the fuel has run out
   * @param resume where in the code to go on
   */
  record Exit(@Nullable Node node, int resume) {}

  final List<Exit> all = new ArrayList<>();
  private final VectorUnit unit;
  private final Assembler code;
  private final int suspend;
  private final int finish;

  /** Writes the start of the code. */
  Exits(VectorUnit unit) {
    this.unit = unit;
    code = unit.code;
    KEPT.forEach(code::push);
    code.load(Gpr.FRAME, register(FIRST_PARAMETER));
    code.load(Gpr.ARRAY, register(SECOND_PARAMETER));
    code.store(KernelFrame.at(KernelFrame.TRANSFER), THIRD_PARAMETER);
    code.store(KernelFrame.LAST_ROW, FOURTH_PARAMETER);
    code.set(KernelFrame.FUEL, FUEL);
    forEachSaved(register -> code.load(register, KernelFrame.word(register)));
    code.jumpToAddressIn(Gpr.ARRAY);
    suspend = code.position();
    forEachSaved(register -> code.store(KernelFrame.word(register), register));
    finish = code.position();
    KEPT.reversed().forEach(code::pop);
    code.leave();
  }

  private static void forEachSaved(IntConsumer action) {
    IntStream.range(0, Gpr.COUNT)
        .filter(register ->
            register != Gpr.ARRAY && register != Gpr.FRAME && register != Assembler.STACK_POINTER)
        .forEach(action);
  }

  /** Writes the end, and then the place to start at, which fills in the constants first. */
  int complete(int body) {
    code.set(register(Gpr.ARRAY), DONE);
    code.jumpBack(finish);
    int start = code.position();
    code.load(Gpr.ROW, KernelFrame.at(KernelFrame.TRANSFER));
    unit.frame.constants.forEach((bits, home) -> {
      code.setLong(Gpr.TEMPORARY, bits);
      code.store(home, Gpr.TEMPORARY);
      unit.broadcast(0, home);
      unit.store(home, 0);
    });
    code.jumpBack(body);
    return start;
  }

  /** Has Java work a node out, unless no lane needs it. */
  void call(Node node, RegisterAllocator registers) {
    if (node.op == Op.EMIT) {
      enqueue(node, registers);
      return;
    }
    int skip = -1;
    if (node.op != Op.SQUARED_BOUND) {
      skip = jumpIfNone(registers.read(node.operand(0)));
    }
    stage(node, unit.arguments.array(Source.STAGING, 0), 0, registers);
    leave(node, registers.inUse().toArray());
    if (skip >= 0) {
      code.land(skip);
    }
    if (node.type != Type.NOTHING) {
      unit.load(registers.write(node), Operand.at(unit.arguments.array(Source.STAGING, 0), 0));
    }
  }

  /**
   * An emitted row has no result to wait for, so it joins a queue, as a vector with the number of
   * its exit and one for each operand. The code leaves only when that is full.
   */
  private void enqueue(Node node, RegisterAllocator registers) {
    int skip = jumpIfNone(registers.read(node.operand(0)));
    Operand.Memory queued = unit.arguments.header(ArrayArguments.QUEUED);
    code.load(Gpr.TEMPORARY, queued);
    code.add(queued, (1 + node.operands().size()) * unit.frame.vectorBytes);
    code.loadAddress(
        Gpr.ARRAY, Operand.at(unit.arguments.array(Source.STAGING, 0), 0).indexedBy(Gpr.TEMPORARY));
    code.set(Operand.at(Gpr.ARRAY, 0), all.size());
    stage(node, Gpr.ARRAY, 1, registers);
    code.load(Gpr.TEMPORARY, unit.arguments.header(ArrayArguments.QUEUED));
    code.compare(Gpr.TEMPORARY, unit.arguments.header(ArrayArguments.QUEUE_END));
    int hasRoom = code.jump(When.LESS);
    leave(node, registers.inUse().toArray());
    code.land(hasRoom);
    code.land(skip);
  }

  private void stage(Node node, int array, int firstVector, RegisterAllocator registers) {
    for (int index = 0; index < node.operands().size(); index++) {
      registers.copy(
          Operand.at(array, (firstVector + index) * unit.frame.vectorBytes), node.operand(index));
    }
  }

  int jumpIfNone(int condition) {
    unit.toLaneBits(Gpr.TEMPORARY, condition);
    code.test(Gpr.TEMPORARY);
    return code.jump(When.ZERO);
  }

  /** Takes the work in {@link Gpr#TEMPORARY} from the fuel, and leaves if that has run out. */
  void burnFuel(int... live) {
    code.subtractFrom(KernelFrame.FUEL, Gpr.TEMPORARY);
    int enough = code.jump(When.NOT_LESS);
    leave(null, live);
    code.land(enough);
  }

  private void leave(@Nullable Node node, int[] live) {
    for (int register : live) {
      unit.store(unit.frame.savedVector(register), register);
    }
    code.set(register(Gpr.ARRAY), all.size());
    code.jumpBack(suspend);
    all.add(new Exit(node, code.position()));
    for (int register : live) {
      unit.load(register, unit.frame.savedVector(register));
    }
  }
}
