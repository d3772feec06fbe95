package dev.mote.kernel.backend.jvm;

import static dev.mote.kernel.backend.jvm.Descriptors.COLUMNS;
import static dev.mote.kernel.backend.jvm.Descriptors.DOUBLES;
import static dev.mote.kernel.backend.jvm.Descriptors.UNIFORMS;
import static dev.mote.kernel.backend.jvm.Descriptors.UNIFORMS_LOCAL;
import static java.lang.constant.ConstantDescs.CD_int;

import dev.mote.kernel.backend.Batches;
import dev.mote.kernel.call.EntrySlots;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Type;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Where one method keeps values and arrays: in locals, or in scratch if methods share them. */
final class LocalVariables {
  private final CodeBuilder code;
  private final MethodLayout layout;
  private final MethodLayout.Method method;

  private final Emitter plain;
  private final Emitter varying;
  private final Map<Node, Integer> locals = new HashMap<>();
  private final Map<Node, Integer> arrays = new HashMap<>();
  private final int scratch;

  /** A place in scratch: an offset, plus the value of a local unless that is −1. */
  record Spot(int offset, int cursor) {}

  /**
   * The locals that hold how far into each plane the present round, its key and its packed pairs
   * are.
   */
  final int place;

  final int keyPlace;
  final int packedPlace;

  /** The local that holds the neighbours' rows. */
  private final int list;

  /** Writes the start of the method, which fetches its arrays. */
  LocalVariables(
      CodeBuilder code, MethodLayout layout, MethodLayout.Method method, boolean vector) {
    this.code = code;
    this.layout = layout;
    this.method = method;

    this.scratch = code.allocateLocal(TypeKind.REFERENCE);
    this.plain = new ScalarEmitter(code, this);
    this.varying = vector ? new VectorEmitter(code, this) : plain;
    code.aload(Descriptors.SCRATCH_LOCAL).getfield(Descriptors.SCRATCH, "numbers", DOUBLES);
    code.astore(scratch);

    place = newCursor();
    keyPlace = newCursor();
    packedPlace = newCursor();
    list = code.allocateLocal(TypeKind.REFERENCE);
    code.aload(Descriptors.BLOCKS_LOCAL)
        .getfield(Descriptors.BLOCKS, "rows", Descriptors.INTS)
        .astore(list);
    method.all.forEach(this::fetchArray);
  }

  private int newCursor() {
    int local = code.allocateLocal(TypeKind.INT);
    code.iconst_0().istore(local);
    return local;
  }

  void fetchArray(Node node) {
    switch (node.op) {
      case OWN, OTHER, LOOK_UP -> code.aload(Descriptors.INPUTS_LOCAL);
      case STORE -> code.aload(Descriptors.OUTPUTS_LOCAL);
      case ENTRY ->
          code.aload(Descriptors.BLOCKS_LOCAL).getfield(Descriptors.BLOCKS, "inputs", COLUMNS);
      case STORE_ENTRY ->
          code.aload(Descriptors.BLOCKS_LOCAL).getfield(Descriptors.BLOCKS, "outputs", COLUMNS);
      case ELEMENT -> code.aload(UNIFORMS_LOCAL).getfield(UNIFORMS, "tables", COLUMNS);
      default -> {
        return;
      }
    }
    int local = code.allocateLocal(TypeKind.REFERENCE);

    int slot = (int) node.detail;
    code.loadConstant(isOfEntry(node) ? EntrySlots.arrayOf(slot) : slot).aaload().astore(local);
    arrays.put(node, local);
  }

  Emitter formOf(Node node) {
    return node.varying && node.type != Type.INDEX ? varying : plain;
  }

  /** Pushes the column or table that a node reads or writes. */
  void pushArray(Node node) {
    code.aload(Objects.requireNonNull(arrays.get(node)));
  }

  private static boolean isOfEntry(Node node) {
    return node.op == Op.ENTRY || node.op == Op.STORE_ENTRY;
  }

  /** Pushes the array that a node stores to, or loads an entry's value from, and the index. */
  void pushElement(Node node) {
    pushArray(node);
    push(node.operand(0));
    int plane = isOfEntry(node) ? EntrySlots.memoryIndex((int) node.detail) : 0;
    if (plane > 0) {
      code.aload(Descriptors.BLOCKS_LOCAL)
          .getfield(Descriptors.BLOCKS, node.op == Op.ENTRY ? "inputPlane" : "outputPlane", CD_int);
      code.loadConstant(plane).imul().iadd();
    }
  }

  /** Pushes the column in which a node reads p, and p's place in it. */
  void pushOwn(Node node) {
    pushArray(node);
    push(node.operand(0));
    pushArray(node);
    // Without a branch: all bits, or none for a constant.
    code.arraylength()
        .loadConstant(Slots.CONSTANT_LENGTH)
        .ixor()
        .ineg()
        .loadConstant(31)
        .ishr()
        .iand();
  }

  void pushScratch() {
    code.aload(scratch);
  }

  /** Pushes scratch, and an index in it. */
  void pushScratch(Spot spot) {
    code.aload(scratch).loadConstant(spot.offset());
    if (spot.cursor() >= 0) {
      code.iload(spot.cursor()).iadd();
    }
  }

  /** Where this method finds, or leaves, a value that methods share. */
  Spot spotOf(Node node) {
    if (method.over == Batches.Over.PACKED && layout.packedOffset(node) >= 0) {
      return new Spot(layout.packedOffset(node), place);
    }
    int cursor =
        switch (layout.home(node).over) {
          case null -> -1;
          case ENTRIES -> place;
          case KEYS -> keyPlace;
          case PACKED -> method.over == Batches.Over.PACKED ? place : packedPlace;
        };
    return new Spot(layout.offset(node), cursor);
  }

  void push(Node node) {
    if (node.op == Op.NUMBER) {
      code.loadConstant(node.number());
    } else if (node.op == Op.BITS) {
      code.loadConstant(node.detail);
    } else if (node.op == Op.BOOLEAN) {
      code.loadConstant((int) node.detail);
    } else if (locals.containsKey(node)) {
      code.loadLocal(formOf(node).kind(node.type), Objects.requireNonNull(locals.get(node)));
      if (node.op == Op.CARRIED) {
        formOf(node).narrow();
      }
    } else {
      formOf(node).restore(node.type, spotOf(node));
    }
  }

  /** Pushes the row of one lane's own neighbour, from a counter that is a place in the list. */
  void pushNeighbour(Node counter, int lane) {
    code.aload(list);
    push(counter);
    code.loadConstant(lane).iadd().iaload();
  }

  /** Pushes the row in the entry that a local counts. */
  void pushEntry(int entry) {
    code.aload(list).iload(entry).iaload();
  }

  /** Whether this method has a node's operands at hand. */
  boolean holdsOperands(Node node) {
    return locals.keySet().containsAll(node.operands());
  }

  void pushOperands(Node node) {
    node.operands().forEach(this::push);
  }

  /** Makes the top of the stack a node's value. */
  void pop(Node node) {
    TypeKind kind = formOf(node).kind(node.type);
    code.storeLocal(kind, locals.computeIfAbsent(node, _ -> code.allocateLocal(kind)));
    if (layout.offset(node) >= 0 && layout.home(node).equals(method)) {
      formOf(node).save(node, spotOf(node));
    }
  }

  /** Takes a value that another method has changed. */
  void reload(Node node) {
    formOf(node).restore(node.type, spotOf(node));
    pop(node);
  }

  void pushAny(Node condition) {
    push(condition);
    formOf(condition).any();
  }

  void jumpIfNone(Node condition, Label target) {
    pushAny(condition);
    code.ifeq(target);
  }

  /** Puts operands where {@code LaneCalls} finds them. */
  void stage(List<Node> operands) {
    for (int i = 0; i < operands.size(); i++) {
      varying.save(operands.get(i), new Spot(i * Simd.WIDTH, -1));
    }
  }
}
