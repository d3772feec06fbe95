package dev.mote.kernel.codegen;

import static dev.mote.kernel.codegen.Descriptors.COLUMNS;
import static dev.mote.kernel.codegen.Descriptors.DOUBLES;
import static dev.mote.kernel.codegen.Descriptors.UNIFORMS;
import static dev.mote.kernel.codegen.Descriptors.UNIFORMS_LOCAL;

import dev.mote.kernel.Simd;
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
final class Values {
  private final CodeBuilder code;
  private final Layout layout;
  private final Layout.Method method;
  private final Form plain;
  private final Form varying;
  private final Map<Node, Integer> locals = new HashMap<>();
  private final Map<Node, Integer> arrays = new HashMap<>();
  private final int scratch;

  /** The local that holds how far into each plane the present neighbour is. */
  final int place;

  /** The local that holds the neighbours' rows. */
  final int list;

  /** Writes the start of the method, which fetches its arrays. */
  Values(CodeBuilder code, Layout layout, Layout.Method method, boolean vector) {
    this.code = code;
    this.layout = layout;
    this.method = method;
    this.scratch = code.allocateLocal(TypeKind.REFERENCE);
    this.plain = new ScalarForm(code, this);
    this.varying = vector ? new VectorForm(code, this) : plain;
    code.aload(Descriptors.WORKSPACE_LOCAL).getfield(Descriptors.WORKSPACE, "scratch", DOUBLES);
    code.astore(scratch);
    place = code.allocateLocal(TypeKind.INT);
    code.iconst_0().istore(place);
    list = code.allocateLocal(TypeKind.REFERENCE);
    code.aload(Descriptors.BLOCKS_LOCAL)
        .getfield(Descriptors.BLOCKS, "rows", Descriptors.INTS)
        .astore(list);
    method.all.forEach(this::fetchArray);
    for (Layout.Method batch : layout.batches()) {
      if (method.batchOf != null && batch.key != null) {
        fetchArray(batch.key);
      }
    }
  }

  private void fetchArray(Node node) {
    switch (node.op) {
      case OWN, OTHER, LOOK_UP -> code.aload(Descriptors.INPUTS_LOCAL);
      case STORE -> code.aload(Descriptors.OUTPUTS_LOCAL);
      case ELEMENT -> code.aload(UNIFORMS_LOCAL).getfield(UNIFORMS, "tables", COLUMNS);
      default -> {
        return;
      }
    }
    int local = code.allocateLocal(TypeKind.REFERENCE);
    code.loadConstant((int) node.detail).aaload().astore(local);
    arrays.put(node, local);
  }

  Form formOf(Node node) {
    return node.varying && node.type != Type.INDEX ? varying : plain;
  }

  /** Pushes the column or table that a node reads or writes. */
  void pushArray(Node node) {
    code.aload(Objects.requireNonNull(arrays.get(node)));
  }

  void pushScratch() {
    code.aload(scratch);
  }

  /** Pushes scratch, and the index in it of what has an offset. */
  void pushScratch(int offset) {
    code.aload(scratch).loadConstant(offset);
    if (layout.isPlane(offset)) {
      code.iload(place).iadd();
    }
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
    } else {
      formOf(node).restore(node.type, layout.offset(node));
    }
  }

  /**
   * Pushes the row of one lane's own neighbour. In the vector twin, the counter is a place in the
   * list.
   */
  void pushNeighbour(Node counter, int lane) {
    code.aload(list);
    push(counter);
    code.loadConstant(lane).iadd().iaload();
  }

  void pushOperands(Node node) {
    node.operands().forEach(this::push);
  }

  /** Makes the top of the stack a node's value. */
  void pop(Node node) {
    TypeKind kind = formOf(node).kind(node.type);
    code.storeLocal(kind, locals.computeIfAbsent(node, _ -> code.allocateLocal(kind)));
    if (layout.offset(node) >= 0 && layout.home(node).equals(method)) {
      formOf(node).save(node, layout.offset(node));
    }
  }

  /** Takes a value that another method has changed. */
  void reload(Node node) {
    formOf(node).restore(node.type, layout.offset(node));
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

  /** Puts operands where {@link Lanes} finds them. */
  void stage(List<Node> operands) {
    for (int i = 0; i < operands.size(); i++) {
      varying.save(operands.get(i), i * Simd.WIDTH);
    }
  }
}
