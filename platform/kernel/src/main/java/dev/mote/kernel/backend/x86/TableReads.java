package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VADDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCVTDQ2PD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCVTTPD2DQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_STORE;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VORPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPBROADCASTD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPMINUD;

import dev.mote.kernel.backend.RecordLayout;
import dev.mote.kernel.backend.x86.ArrayArguments.Source;
import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Assembler.When;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the reads of arrays at indices that a kernel has worked out. Elements that lie together,
 * as the terms of a spline do, share one check of the index, and are loaded like a record.
 */
final class TableReads {
  private final VectorUnit unit;
  private final Assembler code;
  private final RegisterAllocator registers;

  /** For each element: those that are read with it, by rising offset. */
  private final Map<Node, List<Node>> runs = new HashMap<>();

  TableReads(VectorUnit unit, RegisterAllocator registers) {
    this.unit = unit;
    this.registers = registers;
    code = unit.code;
  }

  /** Finds the runs of elements among some nodes. */
  void lookAhead(List<Node> nodes) {
    List<Node> run = new ArrayList<>();
    for (Node node : nodes) {
      if (node.op == Op.ELEMENT) {
        if (run.isEmpty() || run.size() == RecordLayout.PART || !node.readsAfter(run.getLast())) {
          run = new ArrayList<>();
        }
        run.add(node);
        runs.put(node, run);
      }
    }
  }

  void write(Node node) {
    List<Node> run = runs.getOrDefault(node, List.of(node));
    if (run.size() == 1) {
      Operand index = registers.operand(node.operand(0));
      readShortOrLong(node, registers.write(node), index);
    } else if (node.equals(run.getFirst())) {
      int index = registers.read(node.operand(0));
      readRun(run, registers.writeAll(run), index);
      run.stream().filter(unit.frame.planes::containsKey).forEach(registers::export);
    }
  }

  /**
   * Writes the copying of the tables that a pair loop reads lane by lane, in case they are short.
   */
  static void copyShort(VectorUnit unit, Loop pairs) {
    for (Node node : pairs.body()) {
      int slot = (int) node.detail;
      if (unit instanceof Avx512 wide
          && node.op == Op.ELEMENT
          && node.varying
          && !unit.frame.shortTables.containsKey(slot)) {
        Memory copy = unit.frame.allocate(Avx512.SHORT_TABLE / unit.lanes);
        unit.frame.shortTables.put(slot, copy);
        wide.copyShortTable(copy, slot);
      }
    }
  }

  private void readShortOrLong(Node node, int target, Operand start) {
    Memory copy = node.op == Op.ELEMENT ? unit.frame.shortTables.get((int) node.detail) : null;
    if (copy == null || !(unit instanceof Avx512 wide)) {
      readOne(node, target, start);
      return;
    }
    code.load(Gpr.TEMPORARY, lastIndex(node));
    code.add(register(Gpr.TEMPORARY), -Avx512.SHORT_TABLE);
    int isShort = code.jump(When.LESS);
    readOne(node, target, start);
    int done = code.jump();
    code.land(isShort);
    wide.readShortTable(target, withOffset(node, target, start), copy);
    code.land(done);
  }

  /** An index is good if it stays the same when it is made a whole number within the array. */
  private void readOne(Node node, int target, Operand start) {
    Operand index = withOffset(node, target, start);
    unit.applyToInts(VPBROADCASTD, 1, 0, lastIndex(node));
    clamp(index);
    unit.compareToBits(VectorUnit.UNEQUAL, target, 0, index);
    int array = array(node);
    if (node.varying) {
      unit.gather(0, lane -> address(array, lane));
    } else {
      unit.broadcast(0, address(array, 0));
    }
    // A number with all its bits set is NaN.
    unit.apply(VORPD, target, target, register(0));
  }

  /**
   * If such a load reaches outside the array, its elements are read one by one. Where lanes may be
   * idle, that is avoided for an index of NaN, which those often have.
   */
  private void readRun(List<Node> run, int[] targets, int start) {
    Node first = run.getFirst();
    Operand index = withOffset(first, targets[0], register(start));
    code.load(Gpr.TEMPORARY, lastIndex(first));
    code.add(register(Gpr.TEMPORARY), 1 - RecordLayout.PART);
    int tooShort = code.jump(When.LESS);
    code.store(KernelFrame.at(KernelFrame.TRANSFER), Gpr.TEMPORARY);
    unit.applyToInts(VPBROADCASTD, 1, 0, KernelFrame.at(KernelFrame.TRANSFER));
    clamp(index);
    unit.compareToLaneBits(unit.hasIdleLanes ? VectorUnit.APART : VectorUnit.UNEQUAL, 0, index);
    code.test(Gpr.TEMPORARY);
    int good = code.jump(When.ZERO);
    code.land(tooShort);
    for (int i = 0; i < targets.length; i++) {
      readShortOrLong(run.get(i), targets[i], register(start));
    }
    int done = code.jump();
    code.land(good);
    int array = array(first);
    unit.gatherParts(targets, lane -> address(array, lane));
    if (unit.hasIdleLanes) {
      unit.compareToBits(VectorUnit.UNORDERED, 0, start, register(start));
      for (int target : targets) {
        unit.apply(VORPD, target, target, register(0));
      }
    }
    code.land(done);
  }

  private Operand withOffset(Node node, int spare, Operand start) {
    if (node.offset() == 0) {
      return start;
    }
    unit.load(0, unit.frame.constant(node.offset()));
    unit.apply(VADDPD, spare, 0, start);
    return register(spare);
  }

  /**
   * Makes indices whole numbers up to the ints in register 1. It leaves them in register 0, and
   * where {@link #address} finds them.
   */
  private void clamp(Operand index) {
    unit.apply(VCVTTPD2DQ, 0, 0, index);
    unit.applyToInts(VPMINUD, 0, 0, register(1));
    unit.applyToInts(VMOVUPD_STORE, 0, 0, KernelFrame.at(KernelFrame.TRANSFER));
    unit.apply(VCVTDQ2PD, 0, 0, register(0));
  }

  private Memory address(int array, int lane) {
    code.loadInt(Gpr.TEMPORARY, KernelFrame.at(KernelFrame.TRANSFER + lane * Integer.BYTES));
    return Operand.number(array, Gpr.TEMPORARY);
  }

  private int array(Node node) {
    return unit.arguments.array(source(node), (int) node.detail);
  }

  private Memory lastIndex(Node node) {
    return unit.arguments.header(
        ArrayArguments.lastIndex(unit.arguments.indexOf(source(node), (int) node.detail)));
  }

  private static Source source(Node node) {
    return node.op == Op.ELEMENT ? Source.TABLE : Source.INPUT;
  }
}
