package dev.mote.kernel.backend.jvm;

import static dev.mote.kernel.backend.jvm.Descriptors.FROM_LOCAL;
import static dev.mote.kernel.backend.jvm.Descriptors.LONGS;
import static dev.mote.kernel.backend.jvm.Descriptors.SCRATCH;
import static dev.mote.kernel.backend.jvm.Descriptors.SCRATCH_LOCAL;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;

import dev.mote.kernel.backend.Packing;
import dev.mote.kernel.backend.PairLoop;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;

/** Writes a round of the two outer loops of a {@link Packing}. */
final class PackingWriter {
  private final CodeBuilder code;
  private final MethodWriter writer;
  private final LocalVariables values;
  private final VectorEmitter vectors;
  private final MethodLayout layout;
  private final Loop loop;
  private final Node inRange;
  private final Packing packing;

  /** The locals that hold {@link Scratch#inRange}, and a bit for each lane in range. */
  private final int masks;

  private final int lanes;

  PackingWriter(
      CodeBuilder code,
      MethodWriter writer,
      LocalVariables values,
      MethodLayout layout,
      PairLoop pairs,
      Packing packing) {
    this.code = code;
    this.writer = writer;
    this.values = values;
    this.layout = layout;
    this.packing = packing;
    vectors = new VectorEmitter(code, values);
    loop = pairs.loop();
    inRange = pairs.inRange();
    lanes = code.allocateLocal(TypeKind.LONG);
    masks = code.allocateLocal(TypeKind.REFERENCE);
    code.aload(SCRATCH_LOCAL).getfield(SCRATCH, "inRange", LONGS).astore(masks);
  }

  void sieve() {
    writer.round(packing.sieve(), List.of());
    for (Node input : packing.inputs()) {
      vectors.pack(
          input, inRange, new LocalVariables.Spot(layout.packedOffset(input), values.packedPlace));
    }
    vectors.pushBits(inRange);
    code.lstore(lanes);
    pushMaskPlace();
    code.lload(lanes).lastore();
    passPacked();
  }

  void sum() {
    pushMaskPlace();
    code.laload().lstore(lanes);
    vectors.fromBits(lanes);
    values.pop(inRange);
    List<Node> nodes = new ArrayList<>(packing.sums());
    packing.results().forEach(result -> unpack(result, nodes));
    writer.round(nodes, loop.carried());
    passPacked();
  }

  /**
   * The entries of a batch differ in their low bits, and taking those spares a check of the index.
   */
  private void pushMaskPlace() {
    code.aload(masks).iload(FROM_LOCAL).aload(masks).arraylength().iconst_1().isub().iand();
  }

  /** Unpacking leaves 0 in the other lanes, so a node that would only do that is left out. */
  private void unpack(Node result, List<Node> nodes) {
    vectors.unpack(result.type, inRange, values.spotOf(result));
    values.pop(result);
    for (Node node : packing.sums()) {
      if (node.op == Op.SELECT
          && node.operand(0).equals(inRange)
          && node.operand(1).equals(result)
          && node.operand(2).op == Op.SPREAD
          && node.operand(2).operand(0).is(0)) {
        values.push(result);
        values.pop(node);
        nodes.remove(node);
      }
    }
  }

  private void passPacked() {
    code.lload(lanes).invokestatic(CD_Long, "bitCount", MethodTypeDesc.of(CD_int, CD_long));
    code.iload(values.packedPlace).iadd().istore(values.packedPlace);
  }
}
