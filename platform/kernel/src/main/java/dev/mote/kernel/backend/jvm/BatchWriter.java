package dev.mote.kernel.backend.jvm;

import static dev.mote.kernel.backend.jvm.Descriptors.DOUBLES;
import static dev.mote.kernel.backend.jvm.Descriptors.FROM_LOCAL;
import static dev.mote.kernel.backend.jvm.Descriptors.KEYS;
import static dev.mote.kernel.backend.jvm.Descriptors.LONGS;
import static dev.mote.kernel.backend.jvm.Descriptors.MATH;
import static dev.mote.kernel.backend.jvm.Descriptors.SCRATCH;
import static dev.mote.kernel.backend.jvm.Descriptors.SCRATCH_LOCAL;
import static dev.mote.kernel.backend.jvm.Descriptors.TO_LOCAL;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.mote.kernel.backend.Batches;
import dev.mote.kernel.backend.Batches.Over;
import dev.mote.kernel.backend.Packing;
import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the methods of the {@link Batches}, and the loop that calls them. */
final class BatchWriter {
  /** The JVM inlines no method of more bytes than this. Inlined, a batch's vectors may be boxed. */
  private static final int TOO_LONG_TO_INLINE = 326;

  private final CodeBuilder code;
  private final MethodWriter writer;
  private final LocalVariables values;

  private final MethodLayout layout;
  private final MethodLayout.Method method;
  private final Batches batches;
  private final Loop loop;
  private final @Nullable Node key;
  private final @Nullable Packing packing;
  private final List<MethodLayout.Method> overEntries;

  BatchWriter(
      CodeBuilder code,
      MethodWriter writer,
      LocalVariables values,
      MethodLayout layout,
      MethodLayout.Method method) {
    this.code = code;
    this.writer = writer;
    this.values = values;
    this.layout = layout;
    this.method = method;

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
            code.aload(SCRATCH_LOCAL).getfield(SCRATCH, "stoppedAt", CD_int).istore(stop);
          }
          if (packing != null) {
            callPacked();
          }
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
    int from = code.allocateLocal(TypeKind.INT);
    int to = code.allocateLocal(TypeKind.INT);
    code.iconst_0().istore(from);
    code.aload(SCRATCH_LOCAL).getfield(SCRATCH, "packed", CD_int).istore(to);
    layout.over(Over.PACKED).forEach(part -> writer.call(part, from, to));
  }

  private CodeBuilder keys() {
    return code.aload(SCRATCH_LOCAL).getfield(SCRATCH, "keys", KEYS);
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
    toBits();
    placeKey();
    code.pop();
    values.pop(Objects.requireNonNull(key));
    writer.round(method.nodes, List.of());
  }

  /** Takes a key's bits from the stack, and leaves its slot. */
  private void placeKey() {
    code.invokestatic(KEYS, "slotOf", MethodTypeDesc.of(CD_int, CD_long));
    code.dup().loadConstant(Simd.WIDTH).imul().istore(values.keyPlace);
  }

  private void toBits() {
    code.invokestatic(CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double));
  }

  /** The first stops at a neighbour whose key is new, and so ends the batch. */
  private void overEntries() {
    boolean first = method.equals(overEntries.getFirst());
    boolean last = method.equals(overEntries.getLast());
    int slots = code.allocateLocal(TypeKind.REFERENCE);
    Label stopped = code.newLabel();
    if (key != null) {
      values.fetchArray(key);
      keys().getfield(KEYS, "slots", LONGS).astore(slots);
    }
    Runnable round = round(first, last);
    writer.entries(
        loop,
        FROM_LOCAL,
        TO_LOCAL,
        () -> {
          findKey(first, slots, stopped);
          round.run();
        });
    code.labelBinding(stopped);
    if (first) {
      code.aload(SCRATCH_LOCAL).iload(FROM_LOCAL).putfield(SCRATCH, "stoppedAt", CD_int);
      code.aload(SCRATCH_LOCAL).iload(values.packedPlace).putfield(SCRATCH, "packed", CD_int);
    }
    if (last) {
      loop.carried()
          .forEach(carried -> values.formOf(carried).save(carried, values.spotOf(carried)));
    }
  }

  private Runnable round(boolean first, boolean last) {
    if (packing != null) {
      PackingWriter packer =
          new PackingWriter(code, writer, values, layout, batches.pairs(), packing);
      return last ? packer::sum : packer::sieve;
    }
    Runnable round = () -> writer.round(method.nodes, last ? loop.carried() : List.of());
    return first && last ? round : () -> inPlace(round);
  }

  private void findKey(boolean checked, int slots, Label unknown) {
    if (key != null) {
      int bits = code.allocateLocal(TypeKind.LONG);
      values.formOf(key).compute(key);
      toBits();
      code.lstore(bits).aload(slots).lload(bits);
      placeKey();
      if (checked) {
        code.lload(bits)
            .invokestatic(KEYS, "holds", MethodTypeDesc.of(CD_boolean, LONGS, CD_int, CD_long))
            .ifeq(unknown);
      } else {
        code.pop().pop();
      }
    }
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
