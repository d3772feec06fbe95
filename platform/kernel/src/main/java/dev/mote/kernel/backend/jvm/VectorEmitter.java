package dev.mote.kernel.backend.jvm;

import static dev.mote.kernel.backend.jvm.Descriptors.DOUBLES;
import static dev.mote.kernel.backend.jvm.Descriptors.LANES;
import static dev.mote.kernel.backend.jvm.Descriptors.UNIFORMS;
import static dev.mote.kernel.passes.maths.Rounding.SHIFTER;
import static dev.mote.kernel.passes.maths.Rounding.WHOLE;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.mote.kernel.cpu.Simd;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Type;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.function.IntConsumer;

/**
 * Values in vectors. It calls the Vector API directly and never through a helper, since a vector
 * that crosses a call which the JVM does not inline is boxed.
 */
final class VectorEmitter implements Emitter {
  private static final ClassDesc VECTOR = named("Vector");
  private static final ClassDesc NUMBERS = named("DoubleVector");
  private static final ClassDesc BITS = named("LongVector");
  private static final ClassDesc MASK = named("VectorMask");
  private static final ClassDesc SPECIES = named("VectorSpecies");
  private static final ClassDesc LANE_MASKS = ClassDesc.of(LaneMasks.class.getName());
  private static final ClassDesc OPERATORS = named("VectorOperators");
  private static final ClassDesc BINARY = OPERATORS.nested("Binary");
  private static final ClassDesc ASSOCIATIVE = OPERATORS.nested("Associative");
  private static final ClassDesc COMPARISON = OPERATORS.nested("Comparison");

  private static final LocalVariables.Spot FIRST = new LocalVariables.Spot(0, -1);

  private final CodeBuilder code;
  private final LocalVariables values;

  VectorEmitter(CodeBuilder code, LocalVariables values) {
    this.code = code;
    this.values = values;
  }

  private static ClassDesc named(String name) {
    return ClassDesc.of("jdk.incubator.vector", name);
  }

  @Override
  public TypeKind kind(Type type) {
    return TypeKind.REFERENCE;
  }

  @Override
  public void compute(Node node) {
    switch (node.op) {
      case OWN -> {
        species(NUMBERS);
        values.pushOwn(node);
        load();
      }
      case OWN_ROW -> {
        species(NUMBERS);
        code.getstatic(LANE_MASKS, "NUMBERS", DOUBLES).iconst_0();
        load();
        values.push(node.operand(0));
        code.i2d();
        invoke(NUMBERS, "add", NUMBERS, CD_double);
      }
      case OTHER, OTHER_ROW -> fromLanes(0, Simd.WIDTH, lane -> pushOther(node, lane));
      case ENTRY -> {
        species(NUMBERS);
        values.pushElement(node);
        load();
      }
      case STORE, STORE_ENTRY -> {
        values.push(node.operand(1));
        values.pushElement(node);
        store();
      }
      case SELECT -> select(node);
      case MIN, MAX -> bound(node);
      case FLOOR -> floor(node.operand(0));
      case SPREAD -> spread(node.operand(0));
      case LESS, AT_MOST, EQUAL -> {
        pushComparison(node);
        invoke(NUMBERS, "compare", MASK, COMPARISON, VECTOR);
      }
      case BITS_BELOW -> {
        values.push(node.operand(0));
        code.getstatic(OPERATORS, "ULT", COMPARISON);
        values.push(node.operand(1));
        invoke(BITS, "compare", MASK, COMPARISON, VECTOR);
        species(NUMBERS);
        invoke(MASK, "cast", MASK, SPECIES);
      }
      case AND -> and(node.operand(0), node.operand(1));
      case BITS_XOR -> lanewise(node, "XOR", ASSOCIATIVE);
      case SHIFT_LEFT -> lanewise(node, "LSHL", BINARY);
      case SHIFT_RIGHT -> lanewise(node, "LSHR", BINARY);
      case CALL, ROW_OF -> laneByLane(node);
      case ELEMENT, LOOK_UP -> element(node);
      default -> {
        values.pushOperands(node);
        operate(node.op);
      }
    }
  }

  /** Adding 2⁵² with a number's sign rounds it. A whole number stays itself, and so does −0. */
  private void floor(Node x) {
    int away = code.allocateLocal(TypeKind.REFERENCE);
    int nearest = code.allocateLocal(TypeKind.REFERENCE);
    broadcast(WHOLE);
    broadcast(-WHOLE);
    values.push(x);
    compareWith("LT", () -> broadcast(0));
    invoke(NUMBERS, "blend", NUMBERS, VECTOR, MASK);
    code.dup().astore(away);
    values.push(x);
    operate(Op.ADD);
    code.aload(away);
    operate(Op.SUBTRACT);
    code.astore(nearest);
    values.push(x);
    code.aload(nearest).aload(nearest);
    broadcast(1);
    operate(Op.SUBTRACT);
    code.aload(nearest);
    compareWith("GT", () -> values.push(x));
    invoke(NUMBERS, "blend", NUMBERS, VECTOR, MASK);
    values.push(x);
    operate(Op.ABS);
    compareWith("LT", () -> broadcast(WHOLE));
    code.aload(nearest);
    compareWith("NE", () -> values.push(x));
    invoke(MASK, "and", MASK, MASK);
    invoke(NUMBERS, "blend", NUMBERS, VECTOR, MASK);
  }

  private void compareWith(String comparison, Runnable pushSecond) {
    code.getstatic(OPERATORS, comparison, COMPARISON);
    pushSecond.run();
    invoke(NUMBERS, "compare", MASK, COMPARISON, VECTOR);
  }

  private void operate(Op op) {
    switch (op) {
      case ADD -> invoke(NUMBERS, "add", NUMBERS, VECTOR);
      case SUBTRACT -> invoke(NUMBERS, "sub", NUMBERS, VECTOR);
      case MULTIPLY -> invoke(NUMBERS, "mul", NUMBERS, VECTOR);
      case DIVIDE -> invoke(NUMBERS, "div", NUMBERS, VECTOR);
      case MIN -> invoke(NUMBERS, "min", NUMBERS, VECTOR);
      case MAX -> invoke(NUMBERS, "max", NUMBERS, VECTOR);
      case NEGATE -> invoke(NUMBERS, "neg", NUMBERS);
      case ABS -> invoke(NUMBERS, "abs", NUMBERS);
      case SQRT -> invoke(NUMBERS, "sqrt", NUMBERS);
      case FMA -> invoke(NUMBERS, "fma", NUMBERS, VECTOR, VECTOR);

      case OR -> invoke(MASK, "or", MASK, MASK);
      case NOT -> invoke(MASK, "not", MASK);
      case TO_BITS -> invoke(NUMBERS, "reinterpretAsLongs", BITS);
      case FROM_BITS -> invoke(BITS, "reinterpretAsDoubles", NUMBERS);
      case BITS_ADD -> invoke(BITS, "add", BITS, VECTOR);
      case BITS_MULTIPLY -> invoke(BITS, "mul", BITS, VECTOR);
      case BITS_AND -> invoke(BITS, "and", BITS, VECTOR);
      case BITS_OR -> invoke(BITS, "or", BITS, VECTOR);
      default -> throw new IllegalStateException("no vector instruction for " + op);
    }
  }

  /**
   * Without it, a call on the vector is inlined only if the profile happens to be ripe, and else
   * boxes.
   */
  @Override
  public void narrow() {
    code.getstatic(LANE_MASKS, "VECTOR_CLASS", CD_Class).swap();
    invoke(CD_Class, "cast", CD_Object, CD_Object);
    code.checkcast(NUMBERS);
  }

  @Override
  public void any() {
    invoke(MASK, "anyTrue", CD_boolean);
  }

  @Override
  public void save(Node node, LocalVariables.Spot spot) {
    pushAsNumbers(node);
    values.pushScratch(spot);
    store();
  }

  @Override
  public void restore(Type type, LocalVariables.Spot spot) {
    load(spot);
    fromNumbers(type);
  }

  /** Saves some lanes of a node, side by side. */
  void pack(Node node, Node lanes, LocalVariables.Spot spot) {
    pushAsNumbers(node);
    values.push(lanes);
    invoke(NUMBERS, "compress", NUMBERS, MASK);
    values.pushScratch(spot);
    store();
  }

  /** Pushes values that lie side by side, each in the lane that it was packed from. */
  void unpack(Type type, Node lanes, LocalVariables.Spot spot) {
    load(spot);
    values.push(lanes);
    invoke(NUMBERS, "expand", NUMBERS, MASK);
    fromNumbers(type);
  }

  /** Pushes a boolean as a long, with a bit for each lane. */
  void pushBits(Node lanes) {
    values.push(lanes);
    invoke(MASK, "toLong", CD_long);
  }

  /** Pushes the boolean whose bits a local holds. */
  void fromBits(int local) {
    species(NUMBERS);
    code.lload(local).invokestatic(MASK, "fromLong", MethodTypeDesc.of(MASK, SPECIES, CD_long));
  }

  private void pushAsNumbers(Node node) {
    if (node.type == Type.BOOLEAN) {
      broadcast(0);
      broadcast(1);
      values.push(node);
      invoke(NUMBERS, "blend", NUMBERS, VECTOR, MASK);
    } else {
      values.push(node);
      if (node.type == Type.BITS) {
        operate(Op.FROM_BITS);
      }
    }
  }

  private void fromNumbers(Type type) {
    if (type == Type.BOOLEAN) {
      toMask();
    } else if (type == Type.BITS) {
      operate(Op.TO_BITS);
    }
  }

  /** Makes a vector of a number for each lane. Broadcasts and blends are faster than a gather. */
  private void fromLanes(int first, int lanes, IntConsumer pushNumber) {
    if (lanes > 1) {
      fromLanes(first, lanes / 2, pushNumber);
      fromLanes(first + lanes / 2, lanes / 2, pushNumber);
      code.getstatic(LANE_MASKS, "BIT_" + Integer.numberOfTrailingZeros(lanes / 2), MASK);
      invoke(NUMBERS, "blend", NUMBERS, VECTOR, MASK);
    } else {
      species(NUMBERS);
      pushNumber.accept(first);
      broadcast(NUMBERS, CD_double);
    }
  }

  private void pushOther(Node node, int lane) {
    if (node.op == Op.OTHER) {
      values.pushArray(node);
      values.pushNeighbour(node.operand(0), lane);
      code.daload();
    } else {
      values.pushNeighbour(node.operand(0), lane);
      code.i2d();
    }
  }

  private void spread(Node scalar) {
    boolean bits = scalar.type == Type.BITS;
    species(bits ? BITS : NUMBERS);
    values.push(scalar);
    if (scalar.type == Type.BOOLEAN) {
      code.i2d();
    }
    broadcast(bits ? BITS : NUMBERS, bits ? CD_long : CD_double);
    if (scalar.type == Type.BOOLEAN) {
      toMask();
    }
  }

  private void pushComparison(Node node) {
    values.push(node.operand(0));
    code.getstatic(
        OPERATORS, node.op == Op.LESS ? "LT" : node.op == Op.AT_MOST ? "LE" : "EQ", COMPARISON);
    values.push(node.operand(1));
  }

  /**
   * A comparison with a constant does in two instructions what NaN and −0 otherwise take six for.
   */
  private void bound(Node node) {
    Node limit = node.operand(1);
    double constant = limit.op == Op.SPREAD ? limit.operand(0).number() : Double.NaN;
    values.pushOperands(node);
    if (Double.isNaN(constant) || Double.compare(constant, -0.0) == 0) {
      operate(node.op);
    } else {
      values.push(node.operand(0));
      code.getstatic(OPERATORS, node.op == Op.MAX ? "LE" : "GT", COMPARISON);
      values.push(limit);
      invoke(NUMBERS, "compare", MASK, COMPARISON, VECTOR);
      invoke(NUMBERS, "blend", NUMBERS, VECTOR, MASK);
    }
  }

  /** With AVX-512 a sum takes a mask at no cost. */
  private void select(Node node) {
    Node then = node.operand(1);
    boolean sums = then.op == Op.ADD || then.op == Op.SUBTRACT;
    if (sums && then.operand(0).equals(node.operand(2)) && values.holdsOperands(then)) {
      values.pushOperands(then);
      values.push(node.operand(0));
      invoke(NUMBERS, then.op == Op.ADD ? "add" : "sub", NUMBERS, VECTOR, MASK);
    } else {
      node.operands().reversed().forEach(values::push);
      invoke(NUMBERS, "blend", NUMBERS, VECTOR, MASK);
    }
  }

  /** With AVX-512 a comparison takes a mask at no cost. */
  private void and(Node a, Node b) {
    boolean compares = b.op == Op.LESS || b.op == Op.AT_MOST || b.op == Op.EQUAL;
    if (compares && b.varying && b.scope.equals(a.scope) && values.holdsOperands(b)) {
      pushComparison(b);
      values.push(a);
      invoke(NUMBERS, "compare", MASK, COMPARISON, VECTOR, MASK);
    } else {
      values.push(a);
      values.push(b);
      invoke(MASK, "and", MASK, MASK);
    }
  }

  private void lanewise(Node node, String operator, ClassDesc type) {
    values.push(node.operand(0));
    code.getstatic(OPERATORS, operator, type);
    values.push(node.operand(1));
    invoke(BITS, "lanewise", BITS, BINARY, node.operand(1).varying ? VECTOR : CD_long);
  }

  /** The result is loaded even if the call is skipped, so that no vector depends on the branch. */
  private void laneByLane(Node node) {
    Label none = code.newLabel();
    values.jumpIfNone(node.operand(0), none);
    values.stage(node.operands());
    values.pushScratch();
    if (node.op == Op.CALL) {
      code.loadConstant((int) node.detail);
      code.invokestatic(LANES, "call", MethodTypeDesc.of(CD_void, DOUBLES, CD_int));
    } else {
      code.aload(Descriptors.UNIFORMS_LOCAL);
      code.invokestatic(LANES, "rowOf", MethodTypeDesc.of(CD_void, DOUBLES, UNIFORMS));
    }
    code.labelBinding(none);
    load(FIRST);
  }

  /** A lane whose index is bad reads the first element, which every array has, and drops it. */
  private void element(Node node) {
    int good = code.allocateLocal(TypeKind.REFERENCE);
    pushWhereIndexIsGood(node);
    code.astore(good);
    broadcast(0);
    pushShiftedIndex(node);
    code.aload(good);
    invoke(NUMBERS, "blend", NUMBERS, VECTOR, MASK);
    values.pushScratch(FIRST);
    store();
    broadcast(Double.NaN);
    fromLanes(
        0,
        Simd.WIDTH,
        lane -> {
          values.pushArray(node);
          values.pushScratch(new LocalVariables.Spot(lane, -1));
          code.daload()
              .invokestatic(CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double))
              .l2i()
              .daload();
        });
    code.aload(good);
    invoke(NUMBERS, "blend", NUMBERS, VECTOR, MASK);
  }

  /** A good one stays as it is when its sign is dropped and it is rounded, and is not too large. */
  private void pushWhereIndexIsGood(Node node) {
    pushIndex(node);
    code.getstatic(OPERATORS, "LT", COMPARISON);
    species(NUMBERS);
    values.pushArray(node);
    code.arraylength().i2d();
    broadcast(NUMBERS, CD_double);
    pushShiftedIndex(node);
    broadcast(SHIFTER);
    operate(Op.SUBTRACT);
    operate(Op.ABS);
    code.getstatic(OPERATORS, "EQ", COMPARISON);
    pushIndex(node);
    invoke(NUMBERS, "compare", MASK, COMPARISON, VECTOR);
    invoke(NUMBERS, "compare", MASK, COMPARISON, VECTOR, MASK);
  }

  private void pushIndex(Node element) {
    values.push(element.operand(0));
    if (element.offset() != 0) {
      broadcast(element.offset());
      operate(Op.ADD);
    }
  }

  private void pushShiftedIndex(Node element) {
    pushIndex(element);
    broadcast(SHIFTER);
    operate(Op.ADD);
  }

  private void toMask() {
    code.getstatic(OPERATORS, "GT", COMPARISON);
    broadcast(0);
    invoke(NUMBERS, "compare", MASK, COMPARISON, VECTOR);
  }

  private void broadcast(double constant) {
    species(NUMBERS);
    code.loadConstant(constant);
    broadcast(NUMBERS, CD_double);
  }

  private void broadcast(ClassDesc owner, ClassDesc element) {
    code.invokestatic(owner, "broadcast", MethodTypeDesc.of(owner, SPECIES, element));
  }

  private void species(ClassDesc owner) {
    code.getstatic(owner, "SPECIES_PREFERRED", SPECIES);
  }

  private void load() {
    code.invokestatic(NUMBERS, "fromArray", MethodTypeDesc.of(NUMBERS, SPECIES, DOUBLES, CD_int));
  }

  private void load(LocalVariables.Spot spot) {
    species(NUMBERS);
    values.pushScratch(spot);
    load();
  }

  private void store() {
    invoke(NUMBERS, "intoArray", CD_void, DOUBLES, CD_int);
  }

  private void invoke(ClassDesc owner, String name, ClassDesc result, ClassDesc... parameters) {
    code.invokevirtual(owner, name, MethodTypeDesc.of(result, parameters));
  }
}
