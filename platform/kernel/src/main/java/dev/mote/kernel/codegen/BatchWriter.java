package dev.mote.kernel.codegen;

import static dev.mote.kernel.codegen.Descriptors.DOUBLES;
import static dev.mote.kernel.codegen.Descriptors.FROM_LOCAL;
import static dev.mote.kernel.codegen.Descriptors.KEYS;
import static dev.mote.kernel.codegen.Descriptors.LONGS;
import static dev.mote.kernel.codegen.Descriptors.MATH;
import static dev.mote.kernel.codegen.Descriptors.TO_LOCAL;
import static dev.mote.kernel.codegen.Descriptors.WORKSPACE;
import static dev.mote.kernel.codegen.Descriptors.WORKSPACE_LOCAL;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.mote.kernel.Simd;
import dev.mote.kernel.codegen.Batches.Over;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the methods of the {@link Batches}, and the loop that calls them. */
final class BatchWriter {
  /** The JVM inlines no method of more bytes than this. Inlined, a batch's vectors may be boxed. */
  private static final int TOO_LONG_TO_INLINE = 326;

  private final CodeBuilder code;
  private final MethodWriter writer;
  private final Values values;
  private final VectorForm vectors;
  private final Layout layout;
  private final Layout.Method method;
  private final Batches batches;
  private final Loop loop;
  private final @Nullable Node key;
  private final @Nullable Packing packing;
  private final List<Layout.Method> overEntries;

  BatchWriter(
      CodeBuilder code, MethodWriter writer, Values values, Layout layout, Layout.Method method) {
    this.code = code;
    this.writer = writer;
    this.values = values;
    this.layout = layout;
    this.method = method;
    vectors = new VectorForm(code, values);
    batches = Objects.requireNonNull(layout.batches());
    loop = batches.pairs().loop();
    key = batches.pairs().key();
    packing = batches.packing();
    overEntries = layout.over(Over.ENTRIES);
  }

  /** Runs a block's list, from and up to the entries in two locals. */
  void callAll(int entry, int end) {
    int stop = code.allocateLocal(TypeKind.INT);
    int from = code.allocateLocal(TypeKind.INT);
    int to = code.allocateLocal(TypeKind.INT);
    if (key != null) {
      values.fetchArray(key);
      keys()
          .iload(end)
          .iload(entry)
          .isub()
          .invokevirtual(KEYS, "beginBlock", MethodTypeDesc.of(CD_void, CD_int));
      code.iconst_0().istore(from);
    }
    writer.count(
        entry,
        end,
        0,
        () -> {
          code.iload(entry)
              .loadConstant(batches.length() * MethodWriter.step(loop))
              .iadd()
              .iload(end);
          code.invokestatic(MATH, "min", MethodTypeDesc.of(CD_int, CD_int, CD_int)).istore(stop);
          if (key != null) {
            learn(key, entry, from, to);
          }
          writer.call(overEntries.getFirst(), entry, stop);
          if (key != null) {
            code.aload(WORKSPACE_LOCAL).getfield(WORKSPACE, "stoppedAt", CD_int).istore(stop);
          }
          callPacked();
          overEntries.stream().skip(1).forEach(part -> writer.call(part, entry, stop));
          code.iload(stop).istore(entry);
        });
    loop.carried().forEach(values::reload);
  }

  /** Works out the results of an entry's key, and of all others that this block lacks them for. */
  private void learn(Node key, int entry, int from, int to) {
    values.pushEntry(entry);
    values.pop(loop.counter);
    keys();
    values.formOf(key).compute(key);
    code.invokevirtual(KEYS, "meet", MethodTypeDesc.of(CD_int, CD_double)).iload(from);
    code.invokestatic(MATH, "min", MethodTypeDesc.of(CD_int, CD_int, CD_int)).istore(from);
    keys().getfield(KEYS, "count", CD_int).istore(to);
    writer.call(layout.over(Over.KEYS).getFirst(), from, to);
    code.iload(to).istore(from);
  }

  private void callPacked() {
    if (packing != null) {
      int from = code.allocateLocal(TypeKind.INT);
      int to = code.allocateLocal(TypeKind.INT);
      code.iconst_0().istore(from);
      code.aload(WORKSPACE_LOCAL).getfield(WORKSPACE, "packed", CD_int).istore(to);
      layout.over(Over.PACKED).forEach(part -> writer.call(part, from, to));
    }
  }

  private CodeBuilder keys() {
    return code.aload(WORKSPACE_LOCAL).getfield(WORKSPACE, "keys", KEYS);
  }

  /** A method that runs its nodes from its {@code from} up to its {@code to}. */
  void write() {
    for (int i = 0; i < TOO_LONG_TO_INLINE; i++) {
      code.nop();
    }
    // The JVM would load these again in every round.
    for (Node used : layout.imports(method)) {
      if (values.spotOf(used).cursor() < 0) {
        values.reload(used);
      }
    }
    switch (Objects.requireNonNull(method.over)) {
      case ENTRIES -> overEntries();
      case PACKED ->
          writer.count(
              FROM_LOCAL,
              TO_LOCAL,
              Simd.WIDTH,
              () -> inPlace(() -> writer.round(method.nodes, List.of())));
      case KEYS -> writer.count(FROM_LOCAL, TO_LOCAL, 1, this::overKey);
    }
  }

  private void overKey() {
    keys().getfield(KEYS, "met", DOUBLES).iload(FROM_LOCAL).daload().dup2();
    placeKey();
    values.pop(Objects.requireNonNull(key));
    writer.round(method.nodes, List.of());
  }

  /** Takes a key from the stack, and returns the local that holds its bits. */
  private int placeKey() {
    int bits = code.allocateLocal(TypeKind.LONG);
    code.invokestatic(CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double))
        .lstore(bits);
    code.lload(bits)
        .invokestatic(KEYS, "placeOf", MethodTypeDesc.of(CD_int, CD_long))
        .istore(values.keyPlace);
    return bits;
  }

  /** The first stops at a neighbour whose key is new, and so ends the batch. */
  private void overEntries() {
    boolean first = method.equals(overEntries.getFirst());
    boolean last = method.equals(overEntries.getLast());
    int slots = code.allocateLocal(TypeKind.REFERENCE);
    int masks = code.allocateLocal(TypeKind.REFERENCE);
    code.aload(WORKSPACE_LOCAL).getfield(WORKSPACE, "inRange", LONGS).astore(masks);
    Label stopped = code.newLabel();
    if (key != null) {
      values.fetchArray(key);
      keys().getfield(KEYS, "slots", LONGS).astore(slots);
    }
    writer.entries(
        loop,
        FROM_LOCAL,
        TO_LOCAL,
        () -> {
          if (key != null) {
            values.formOf(key).compute(key);
            int bits = placeKey();
            if (first) {
              code.aload(slots)
                  .lload(bits)
                  .invokestatic(KEYS, "knows", MethodTypeDesc.of(CD_boolean, LONGS, CD_long))
                  .ifeq(stopped);
            }
          }
          if (packing == null && overEntries.size() == 1) {
            writer.round(method.nodes, loop.carried());
          } else if (packing == null) {
            inPlace(() -> writer.round(method.nodes, last ? loop.carried() : List.of()));
          } else if (last) {
            sum(packing, masks);
          } else {
            sieve(packing, masks);
          }
        });
    code.labelBinding(stopped);
    code.aload(WORKSPACE_LOCAL).iload(FROM_LOCAL).putfield(WORKSPACE, "stoppedAt", CD_int);
    code.aload(WORKSPACE_LOCAL).iload(values.packedPlace).putfield(WORKSPACE, "packed", CD_int);
    if (last) {
      loop.carried().forEach(carried -> vectors.save(carried, values.spotOf(carried)));
    }
  }

  private void sieve(Packing packing, int masks) {
    Node inRange = batches.pairs().inRange();
    writer.round(method.nodes, List.of());
    for (Node input : packing.inputs()) {
      vectors.pack(input, inRange, new Values.Spot(layout.packedOffset(input), values.packedPlace));
    }
    pushMaskPlace(masks);
    vectors.pushBits(inRange);
    code.dup2_x2().lastore();
    passPacked();
  }

  private void sum(Packing packing, int masks) {
    Node inRange = batches.pairs().inRange();
    int bits = code.allocateLocal(TypeKind.LONG);
    pushMaskPlace(masks);
    code.laload().lstore(bits);
    vectors.fromBits(bits);
    values.pop(inRange);
    List<Node> nodes = new ArrayList<>(method.nodes);
    for (Node result : packing.results()) {
      vectors.unpack(result.type, inRange, values.spotOf(result));
      values.pop(result);
      // Unpacking leaves 0 in the other lanes already.
      for (Node node : method.nodes) {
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
    writer.round(nodes, loop.carried());
    code.lload(bits);
    passPacked();
  }

  /** Entries that follow each other have different places, and the mask spares a check. */
  private void pushMaskPlace(int masks) {
    code.aload(masks).iload(FROM_LOCAL).aload(masks).arraylength().iconst_1().isub().iand();
  }

  /** Moves past the pairs whose bits are on the stack. */
  private void passPacked() {
    code.invokestatic(CD_Long, "bitCount", MethodTypeDesc.of(CD_int, CD_long));
    code.iload(values.packedPlace).iadd().istore(values.packedPlace);
  }

  private void inPlace(Runnable round) {
    // Knowing its range, the JVM folds each plane's offset into the address.
    code.iload(values.place)
        .loadConstant(batches.length() * Simd.WIDTH - 1)
        .iand()
        .istore(values.place);
    round.run();
    code.iinc(values.place, Simd.WIDTH);
  }
}
