package dev.mote.kernel.backend.jvm;

import static dev.mote.kernel.backend.jvm.Descriptors.BLOCKS;
import static dev.mote.kernel.backend.jvm.Descriptors.BLOCKS_LOCAL;
import static dev.mote.kernel.backend.jvm.Descriptors.FROM_LOCAL;
import static dev.mote.kernel.backend.jvm.Descriptors.INPUTS_LOCAL;
import static dev.mote.kernel.backend.jvm.Descriptors.INTS;
import static dev.mote.kernel.backend.jvm.Descriptors.LANES;
import static dev.mote.kernel.backend.jvm.Descriptors.OUTPUTS_LOCAL;
import static dev.mote.kernel.backend.jvm.Descriptors.SCALARS;
import static dev.mote.kernel.backend.jvm.Descriptors.SCRATCH_LOCAL;
import static dev.mote.kernel.backend.jvm.Descriptors.TO_LOCAL;
import static dev.mote.kernel.backend.jvm.Descriptors.UNIFORMS;
import static dev.mote.kernel.backend.jvm.Descriptors.UNIFORMS_LOCAL;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Type;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/** Writes the control flow of one method: its loops, guards, effects and calls of parts. */
final class MethodWriter {
  /** For a lighter pair loop, a mispredicted branch costs more than the vectors that it skips. */
  private static final int WORTH_SKIPPING = 80;

  private final CodeBuilder code;
  private final ClassDesc self;
  private final MethodLayout layout;
  private final MethodLayout.Method method;
  private final boolean vector;
  private final LocalVariables values;

  MethodWriter(
      CodeBuilder code,
      ClassDesc self,
      MethodLayout layout,
      MethodLayout.Method method,
      boolean vector) {
    this.code = code;
    this.self = self;
    this.layout = layout;
    this.method = method;
    this.vector = vector;
    this.values = new LocalVariables(code, layout, method, vector);
  }

  void write() {
    if (method.over != null) {
      batchWriter().write();
    } else {
      round(method.number == 0 ? layout.graph.top().body() : method.nodes, List.of());
    }
    code.return_();
  }

  private BatchWriter batchWriter() {
    return new BatchWriter(code, this, values, layout, method);
  }

  void round(List<Node> nodes, List<Node> carried) {
    Label skipped = code.newLabel();
    for (Node node : nodes) {
      MethodLayout.Method home = layout.home(node);
      if (home.equals(method) || method.over != null) {
        write(node, skipped);
      } else if (home.nodes.getFirst().equals(node)) {
        call(home, FROM_LOCAL, TO_LOCAL);
      }
    }
    assign(carried, 1);
    code.labelBinding(skipped);
  }

  private void write(Node node, Label skipped) {
    switch (node.op) {
      case LOOP -> loop(layout.graph.loop(node));
      case GUARD -> {
        if (node.detail == 0 && (!vector || isWorthSkipping(node.scope))) {
          values.jumpIfNone(node.operand(0), skipped);
        }
      }
      case EMIT, FAIL -> effect(node);
      case HOST -> {
        effect(node);
        values.formOf(node).restore(Type.NUMBER, new LocalVariables.Spot(0, -1));
        values.pop(node);
      }
      case RESULT -> {
        values.push(node.operand(1));
        values.pop(node);
      }
      default -> {
        values.formOf(node).compute(node);
        if (node.type != Type.NOTHING) {
          values.pop(node);
        }
      }
    }
  }

  /** The rounds of lanes with lists of their own are in range at random. */
  private boolean isWorthSkipping(Loop loop) {
    return method.over == null
        && !loop.counter.varying
        && layout.weight(loop.node) > WORTH_SKIPPING;
  }

  void call(MethodLayout.Method part, int from, int to) {
    code.aload(0)
        .aload(INPUTS_LOCAL)
        .aload(OUTPUTS_LOCAL)
        .aload(UNIFORMS_LOCAL)
        .aload(BLOCKS_LOCAL);
    code.iload(from).iload(to).aload(SCRATCH_LOCAL);
    code.invokevirtual(self, ClassWriter.nameOf(part), Descriptors.RUN);
  }

  /** All at once, since one carried value may take another's. */
  private void assign(List<Node> carried, int operand) {
    carried.forEach(value -> values.push(value.operand(operand)));
    carried.reversed().forEach(values::pop);
  }

  private void loop(Loop loop) {
    assign(loop.carried(), 0);
    switch (loop.kind) {
      case ROWS -> rows(loop);
      case NEIGHBOURS, LANE_NEIGHBOURS -> neighbours(loop);
      case FORMULA, ONCE -> repeat(loop);
    }
  }

  private void rows(Loop loop) {
    int row = code.allocateLocal(TypeKind.INT);
    code.iload(FROM_LOCAL).istore(row);
    count(
        row,
        TO_LOCAL,
        vector ? Simd.WIDTH : 1,
        () -> {
          code.iload(row);
          values.pop(loop.counter);
          round(loop.body(), loop.carried());
        });
  }

  private void neighbours(Loop loop) {
    int entry = code.allocateLocal(TypeKind.INT);
    int end = code.allocateLocal(TypeKind.INT);
    code.aload(BLOCKS_LOCAL).getfield(BLOCKS, "starts", INTS);
    values.push(loop.node.scope.counter);
    code.aload(BLOCKS_LOCAL).getfield(BLOCKS, "firstRow", CD_int).isub();
    code.loadConstant(Simd.WIDTH).idiv();
    code.dup_x1().iaload().istore(entry);
    code.aload(BLOCKS_LOCAL).getfield(BLOCKS, "ends", INTS).swap().iaload().istore(end);
    if (!vector && loop.counter.varying) {
      values.push(loop.node.scope.counter);
      code.loadConstant(Simd.WIDTH).irem().iload(entry).iadd().istore(entry);
    }
    if (layout.batches() == null) {
      entries(loop, entry, end, () -> round(loop.body(), loop.carried()));
    } else {
      batchWriter().callAll(entry, end);
    }
  }

  /** How many entries of a list one round takes. */
  static int step(Loop loop) {
    return loop.counter.varying ? Simd.WIDTH : 1;
  }

  void entries(Loop loop, int entry, int end, Runnable round) {
    count(
        entry,
        end,
        step(loop),
        () -> {
          if (loop.counter.varying) {
            code.iload(entry);
          } else {
            values.pushEntry(entry);
          }
          values.pop(loop.counter);
          round.run();
        });
  }

  void count(int index, int end, int step, Runnable round) {
    Label done = code.newLabel();
    Label head = code.newBoundLabel();
    code.iload(index).iload(end).if_icmpge(done);
    round.run();
    code.iinc(index, step).goto_(head).labelBinding(done);
  }

  private void repeat(Loop loop) {
    int again = code.allocateLocal(TypeKind.INT);
    Label done = code.newLabel();
    Label head = code.newBoundLabel();
    round(loop.body(), List.of());
    values.pushAny(loop.again());
    code.istore(again);
    assign(loop.carried(), 1);
    code.iload(again).ifeq(done).aload(UNIFORMS_LOCAL);
    code.invokestatic(SCALARS, "interrupted", MethodTypeDesc.of(CD_boolean, UNIFORMS));
    code.ifeq(head).labelBinding(done);
  }

  private void effect(Node node) {
    Label none = code.newLabel();
    values.jumpIfNone(node.operand(0), none);
    values.stage(node.operands());
    code.aload(SCRATCH_LOCAL);
    MethodTypeDesc type =
        MethodTypeDesc.of(CD_void, Descriptors.LANE_MEMORY, CD_int, CD_int, CD_int);
    if (node.op != Op.FAIL) {
      code.aload(UNIFORMS_LOCAL);
      type = type.insertParameterTypes(1, UNIFORMS);
    }
    code.loadConstant(vector ? Simd.WIDTH : 1);
    code.loadConstant((int) node.detail).loadConstant(node.operands().size());
    code.invokestatic(
        LANES, node.op == Op.EMIT ? "emit" : node.op == Op.HOST ? "host" : "fail", type);
    code.labelBinding(none);
  }
}
