package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VADDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VANDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCVTDQ2PD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VDIVPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VFMADD132PD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VFMADD213PD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VFMADD231PD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMAXPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMINPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMULPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VORPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPADDQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPBROADCASTD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPSLLVQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPSRLVQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSQRTPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSUBPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VXORPD;

import dev.mote.kernel.backend.RecordLayout;
import dev.mote.kernel.backend.x86.ArrayArguments.Source;
import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.backend.x86.assembler.VectorOpcode;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Chooses the instructions for each node that is no loop. */
final class NodeWriter {
  /**
   * In bytes. A kernel may go through more arrays at once than the processor can follow by itself.
   */
  private static final int ROWS_AHEAD = 256;

  private static final int ENTRIES_AHEAD = 1024;
  private static final int RECORDS_AHEAD = 768;

  /** The way of rounding, with the bit that keeps it from signalling an inexact result. */
  private static final int DOWNWARDS = 9;

  private final VectorUnit unit;
  private final Assembler code;
  private final KernelFrame frame;
  private final ArrayArguments arguments;
  private final Exits exits;
  private final RegisterAllocator registers;
  private final TableReads tables;

  /** For a value: the only node that reads it, if that could share its instruction. */
  private final Map<Node, Node> onlyReaders = new HashMap<>();

  /** For a node whose work has been done: the operand whose register holds the result. */
  private final Map<Node, Node> anticipated = new HashMap<>();

  /** By slot: q's values that have not been read from records yet. */
  private final Map<Integer, Node> unfetched = new HashMap<>();

  NodeWriter(VectorUnit unit, Exits exits, RegisterAllocator registers) {
    this.unit = unit;
    this.exits = exits;
    this.registers = registers;
    code = unit.code;
    frame = unit.frame;
    arguments = unit.arguments;
    tables = new TableReads(unit, registers);
  }

  /** Notes the nodes that can share an instruction with another. */
  void lookAhead(List<Node> nodes) {
    tables.lookAhead(nodes);
    for (Node node : nodes) {
      switch (node.op) {
        case OTHER -> unfetched.put((int) node.detail, node);
        case SELECT, NOT, AND -> {
          for (Node operand : node.operands()) {
            if (registers.isReadOnce(operand) && !frame.planes.containsKey(operand)) {
              onlyReaders.put(operand, node);
            }
          }
        }
        default -> {}
      }
    }
  }

  /** The node that alone reads a value, if it is of some kind. */
  private @Nullable Node onlyReader(Node value, Op op) {
    Node reader = onlyReaders.get(value);
    return reader != null && reader.op == op ? reader : null;
  }

  /** The choice that alone reads a value, where a condition holds that is in a register. */
  private @Nullable Node maskOf(Node value) {
    Node choice = onlyReader(value, Op.SELECT);
    return choice != null
            && choice.operand(1).equals(value)
            && choiceOpcode(choice) == null
            && registers.holds(choice.operand(0))
        ? choice
        : null;
  }

  /** The instruction for a choice of the lesser or greater of two values, if a node is one. */
  private static @Nullable VectorOpcode choiceOpcode(Node node) {
    if (node.op != Op.SELECT || node.operand(0).op != Op.LESS) {
      return null;
    }
    Node lower = VectorValues.of(node.operand(0).operand(0));
    Node higher = VectorValues.of(node.operand(0).operand(1));
    Node then = VectorValues.of(node.operand(1));
    Node otherwise = VectorValues.of(node.operand(2));
    if (then.equals(lower) && otherwise.equals(higher)) {
      return VMINPD;
    }
    return then.equals(higher) && otherwise.equals(lower) ? VMAXPD : null;
  }

  /** With AVX-512 a product that is 0 in some lanes takes a mask at no cost. */
  private void multiply(Node node) {
    Node choice = maskOf(node);
    if (unit instanceof Avx512 masking
        && choice != null
        && VectorValues.of(choice.operand(2)).is(0.0)) {
      int mask = registers.read(choice.operand(0));
      int first = registers.read(node.operand(0));
      Operand second = registers.operand(node.operand(1));
      masking.applyWhere(VMULPD, registers.write(node), mask, first, second, true);
      anticipated.put(choice, node);
    } else {
      commutative(node, VMULPD);
    }
  }

  /** So does a sum that some lanes leave as it was. Returns false if the node is no such sum. */
  private boolean addWhere(Node node, VectorOpcode opcode) {
    Node choice = maskOf(node);
    Node sum = node.operand(node.op == Op.FMA ? 2 : 0);
    if (!(unit instanceof Avx512 masking)
        || choice == null
        || !choice.operand(2).equals(sum)
        || !registers.mayOverwrite(sum, node, choice)) {
      return false;
    }
    int mask = registers.read(choice.operand(0));
    int target = registers.read(sum);
    int first = registers.read(node.operand(0));
    Operand second = registers.operand(node.operand(1));
    masking.applyWhere(opcode, target, mask, first, second, false);
    registers.rename(sum, node);
    anticipated.put(choice, node);
    return true;
  }

  void write(Node node) {
    int slot = (int) node.detail;
    switch (node.op) {
      case UNIFORM ->
          unit.broadcast(
              registers.write(node),
              Operand.at(arguments.array(Source.UNIFORMS, 0), slot * Double.BYTES));
      case RANGE -> fromHeader(node, ArrayArguments.RANGE);
      case SQUARED_LIMIT -> fromHeader(node, ArrayArguments.SQUARED_LIMIT);
      case FIRST_ID -> fromHeader(node, ArrayArguments.FIRST_ID);
      case RANDOM_KEY -> fromHeader(node, ArrayArguments.RANDOM_KEY);
      case END -> fromHeader(node, ArrayArguments.END);
      case OWN -> own(registers.write(node), slot);
      case OTHER -> {
        if (unit.recorded.length > 0) {
          fromRecords(slot);
        } else {
          other(node, registers.write(node), slot);
        }
      }
      case ENTRY -> unit.load(registers.write(node), element(Source.ENTRY_INPUT, slot, Gpr.ENTRY));
      case OWN_ROW -> ownRow(registers.write(node));
      case OTHER_ROW -> otherRow(node, registers.write(node));
      case STORE -> registers.copy(element(Source.OUTPUT, slot, Gpr.ROW), node.operand(1));
      case STORE_ENTRY ->
          registers.copy(element(Source.ENTRY_OUTPUT, slot, Gpr.ENTRY), node.operand(1));
      case ELEMENT, LOOK_UP -> tables.write(node);
      default -> {
        if (Exits.SERVED.contains(node.op)) {
          exits.call(node, registers);
        } else {
          calculate(node);
        }
      }
    }
  }

  private void calculate(Node node) {
    Node early = anticipated.get(node);
    if (early != null) {
      registers.rename(early, node);
      return;
    }
    switch (node.op) {
      case ADD -> {
        if (!addWhere(node, VADDPD)) {
          commutative(node, VADDPD);
        }
      }
      case MULTIPLY -> multiply(node);
      case BITS_ADD -> commutative(node, VPADDQ);
      case BITS_AND -> commutative(node, VANDPD);
      case BITS_OR -> commutative(node, VORPD);
      case BITS_XOR -> commutative(node, VXORPD);
      case SUBTRACT -> {
        if (!addWhere(node, VSUBPD)) {
          binary(node, VSUBPD, node.operand(0), node.operand(1));
        }
      }
      case DIVIDE -> binary(node, VDIVPD, node.operand(0), node.operand(1));
      case NEGATE -> withBits(node, VXORPD, Long.MIN_VALUE);
      case ABS -> withBits(node, VANDPD, Long.MAX_VALUE);
      case SHIFT_LEFT -> shift(node, VPSLLVQ);
      case SHIFT_RIGHT -> shift(node, VPSRLVQ);
      case MIN, MAX -> bound(node);
      case FMA -> {
        if (!addWhere(node, VFMADD231PD)) {
          multiplyAdd(node);
        }
      }
      case LESS -> compare(node, VectorUnit.LESS);
      case AT_MOST -> compare(node, VectorUnit.AT_MOST);
      case EQUAL -> compare(node, VectorUnit.EQUAL);
      case SELECT -> select(node);
      case SQRT -> {
        Operand source = registers.operand(node.operand(0));
        unit.apply(VSQRTPD, registers.write(node), 0, source);
      }
      case FLOOR -> {
        Operand source = registers.operand(node.operand(0));
        unit.apply(VectorOpcode.VROUNDPD, registers.write(node), 0, source);
        code.emit(DOWNWARDS);
      }
      case NOT -> {
        int source = registers.read(node.operand(0));
        unit.not(registers.write(node), source);
      }
      case AND, OR -> {
        int first = registers.read(node.operand(0));
        int second = registers.read(node.operand(1));
        unit.connect(node.op == Op.AND, registers.write(node), first, second);
      }
      default -> ofWholeNumbers(node);
    }
  }

  /** It does the work of a negation that follows, and with AVX-512 that of a conjunction. */
  private void compare(Node node, int predicate) {
    Node choice = onlyReader(node, Op.SELECT);
    if (choice != null && choiceOpcode(choice) != null) {
      return;
    }
    Node negation = onlyReader(node, Op.NOT);
    Node result = negation == null ? node : negation;
    int wanted = negation == null ? predicate : predicate ^ VectorUnit.OPPOSITE;
    if (negation != null) {
      anticipated.put(negation, node);
    }
    int first = registers.read(node.operand(0));
    Operand second = registers.operand(node.operand(1));
    Node both = onlyReader(result, Op.AND);
    Node other = both == null ? null : both.operand(both.operand(0).equals(result) ? 1 : 0);
    if (unit instanceof Avx512 masking && other != null && registers.holds(other)) {
      int mask = registers.read(other);
      masking.applyWhere(VectorOpcode.VCMPPD, registers.write(node), mask, first, second, false);
      code.emit(wanted);
      anticipated.put(both, result);
    } else {
      unit.compare(wanted, registers.write(node), first, second);
    }
  }

  private void ofWholeNumbers(Node node) {
    int first = registers.read(node.operand(0));
    Operand second = registers.operand(node.operand(1));
    int target = registers.write(node);
    switch (node.op) {
      case BITS_BELOW -> unit.compareUnsigned(target, first, second);
      case BITS_MULTIPLY -> unit.multiplyBits(target, first, second);
      default -> throw new IllegalStateException("no instruction for " + node.op);
    }
  }

  private Memory element(Source source, int slot, int index) {
    Memory element = Operand.number(arguments.array(source, slot), index);
    code.prefetch(element, index == Gpr.ENTRY ? ENTRIES_AHEAD : ROWS_AHEAD);
    return element;
  }

  private void fromHeader(Node node, int word) {
    unit.broadcast(registers.write(node), arguments.header(word));
  }

  private void own(int target, int slot) {
    code.load(
        Gpr.TEMPORARY,
        arguments.header(ArrayArguments.rowMask(arguments.indexOf(Source.INPUT, slot))));
    code.and(Gpr.TEMPORARY, register(Gpr.ROW));
    unit.load(target, element(Source.INPUT, slot, Gpr.TEMPORARY));
  }

  /** Often all particles have one radius, mass or type, which spares a gather. */
  private void other(Node node, int target, int slot) {
    if (!node.varying) {
      unit.broadcast(target, Operand.number(arguments.array(Source.INPUT, slot), Gpr.NEIGHBOUR));
      return;
    }
    if (Slots.isSite(slot)) {
      int sites = arguments.array(Source.INPUT, slot);
      unit.gather(target, lane -> Operand.number(sites, Gpr.NEIGHBOUR + lane));
      return;
    }
    code.load(
        Gpr.TEMPORARY,
        arguments.header(ArrayArguments.rowMask(arguments.indexOf(Source.INPUT, slot))));
    int array = arguments.array(Source.INPUT, slot);
    unit.broadcast(target, Operand.at(array, 0));
    code.test(Gpr.TEMPORARY);
    int constant = code.jump(Assembler.When.ZERO);
    unit.gather(target, lane -> Operand.number(array, Gpr.NEIGHBOUR + lane));
    code.land(constant);
  }

  /** The first value that is read from a part of a record brings the others with it. */
  private void fromRecords(int slot) {
    if (!unfetched.containsKey(slot)) {
      return;
    }
    int first = Arrays.binarySearch(unit.recorded, slot) / RecordLayout.PART * RecordLayout.PART;
    List<Node> values = new ArrayList<>();
    for (int index = first;
        index < Math.min(first + RecordLayout.PART, unit.recorded.length);
        index++) {
      values.add(Objects.requireNonNull(unfetched.remove(unit.recorded[index])));
    }
    int records = arguments.array(Source.RECORDS, 0);
    if (first == 0) {
      // The next blocks need the rows that follow, in more streams than a processor can foresee.
      code.prefetch(Operand.number(records, Gpr.NEIGHBOUR + unit.lanes - 1), RECORDS_AHEAD);
    }
    unit.gatherParts(
        registers.writeAll(values),
        lane -> Operand.number(records, Gpr.NEIGHBOUR + lane).plus(first * Double.BYTES));
    for (Node value : values) {
      if (frame.planes.containsKey(value)) {
        registers.export(value);
      }
    }
  }

  private void ownRow(int target) {
    code.store(KernelFrame.at(KernelFrame.TRANSFER), Gpr.ROW);
    broadcastInt(target, KernelFrame.at(KernelFrame.TRANSFER));
    unit.apply(VADDPD, target, target, arguments.header(ArrayArguments.LANES));
  }

  private void otherRow(Node node, int target) {
    Memory rows = arguments.listed(Source.ROWS, Gpr.ENTRY);
    if (node.varying) {
      unit.apply(VCVTDQ2PD, target, 0, rows);
    } else {
      broadcastInt(target, rows);
    }
  }

  private void broadcastInt(int target, Memory source) {
    unit.applyToInts(VPBROADCASTD, 0, 0, source);
    unit.apply(VCVTDQ2PD, target, 0, register(0));
  }

  private void commutative(Node node, VectorOpcode opcode) {
    int first = registers.holds(node.operand(0)) ? 0 : 1;
    binary(node, opcode, node.operand(first), node.operand(1 - first));
  }

  private void binary(Node node, VectorOpcode opcode, Node a, Node b) {
    int first = registers.read(a);
    Operand second = registers.operand(b);
    unit.apply(opcode, registers.write(node), first, second);
  }

  private void withBits(Node node, VectorOpcode opcode, long bits) {
    int source = registers.read(node.operand(0));
    unit.apply(opcode, registers.write(node), source, frame.bits(bits));
  }

  /** Java takes only the last six bits of a count. */
  private void shift(Node node, VectorOpcode opcode) {
    Node count = VectorValues.of(node.operand(1));
    if (count.isConstant() && count.detail >= 0 && count.detail < Long.SIZE) {
      binary(node, opcode, node.operand(0), count);
      return;
    }
    int source = registers.read(node.operand(0));
    int wholeCount = registers.read(count);
    int target = registers.write(node);
    unit.apply(VANDPD, 0, wholeCount, frame.bits(Long.SIZE - 1));
    unit.apply(opcode, target, source, register(0));
  }

  /**
   * The instruction gives its second source if either is NaN or both are zeros. Java gives the NaN,
   * and takes −0 to be below 0.
   */
  private void bound(Node node) {
    VectorOpcode opcode = node.op == Op.MIN ? VMINPD : VMAXPD;
    int limit = VectorValues.of(node.operand(0)).isConstant() ? 0 : 1;
    Node constant = VectorValues.of(node.operand(limit));
    int first = registers.read(constant);
    int second = registers.read(node.operand(1 - limit));
    int target = registers.write(node);
    if (!Double.isNaN(constant.number()) && !constant.is(-0.0)) {
      unit.apply(opcode, target, first, register(second));
      if (node.op == Op.MAX && constant.is(0.0)) {
        unit.apply(VADDPD, target, target, frame.constant(0));
      }
      return;
    }
    unit.apply(opcode, 0, first, register(second));
    unit.apply(opcode, 1, second, register(first));
    unit.apply(VORPD, target, 0, register(1));
    if (node.op == Op.MAX) {
      // The two differ only for NaN, which stays, and for unlike zeros, where this leaves 0.
      unit.apply(VXORPD, 0, 0, register(1));
      unit.apply(VSUBPD, target, target, register(0));
    }
  }

  /** The instruction overwrites one of its three sources. */
  private void multiplyAdd(Node node) {
    int held = registers.holds(node.operand(0)) ? 0 : 1;
    int first = registers.read(node.operand(held));
    Operand second = registers.operand(node.operand(1 - held));
    Operand addend = registers.operand(node.operand(2));
    int target = registers.write(node);
    if (addend.is(target) || (first != target && !second.is(target))) {
      unit.load(target, addend);
      unit.apply(VFMADD231PD, target, first, second);
    } else if (second instanceof Operand.Register factor) {
      unit.apply(VFMADD213PD, target, first == target ? factor.number() : first, addend);
    } else if (addend instanceof Operand.Register sum) {
      unit.apply(VFMADD132PD, target, sum.number(), second);
    } else {
      unit.load(0, second);
      unit.apply(VFMADD213PD, target, 0, addend);
    }
  }

  private void select(Node node) {
    VectorOpcode choice = choiceOpcode(node);
    if (choice != null) {
      binary(node, choice, node.operand(1), node.operand(2));
      return;
    }
    int condition = registers.read(node.operand(0));
    if (VectorValues.of(node.operand(2)).is(0.0)) {
      Operand then = registers.operand(node.operand(1));
      unit.keep(registers.write(node), condition, then);
    } else {
      int otherwise = registers.read(node.operand(2));
      Operand then = registers.operand(node.operand(1));
      unit.select(registers.write(node), condition, then, otherwise);
    }
  }
}
