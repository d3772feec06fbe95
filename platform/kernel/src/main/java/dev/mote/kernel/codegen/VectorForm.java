package dev.mote.kernel.codegen;

import static dev.mote.kernel.codegen.Descriptors.DOUBLES;
import static dev.mote.kernel.codegen.Descriptors.LANES;
import static dev.mote.kernel.codegen.Descriptors.UNIFORMS;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.mote.kernel.Simd;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Type;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/**
 * Values in vectors. It calls the Vector API directly and never through a helper, since a vector
 * that crosses a call which the JVM does not inline is boxed.
 */
final class VectorForm implements Form {
  private static final ClassDesc VECTOR = named("Vector");
  private static final ClassDesc NUMBERS = named("DoubleVector");
  private static final ClassDesc BITS = named("LongVector");
  private static final ClassDesc MASK = named("VectorMask");
  private static final ClassDesc SPECIES = named("VectorSpecies");
  private static final ClassDesc LANE_MASKS = ClassDesc.of("dev.mote.kernel.codegen.LaneMasks");
  private static final ClassDesc OPERATORS = named("VectorOperators");
  private static final ClassDesc BINARY = OPERATORS.nested("Binary");
  private static final ClassDesc ASSOCIATIVE = OPERATORS.nested("Associative");
  private static final ClassDesc COMPARISON = OPERATORS.nested("Comparison");

  private final CodeBuilder code;
  private final Values values;

  VectorForm(CodeBuilder code, Values values) {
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
        values.pushArray(node);
        values.push(node.operand(0));
        load();
      }
      case OWN_ROW -> {
        species(NUMBERS);
        code.getstatic(LANES, "NUMBERS", DOUBLES).iconst_0();
        load();
        values.push(node.operand(0));
        code.i2d();
        invoke(NUMBERS, "add", NUMBERS, CD_double);
      }
      case OTHER, OTHER_ROW -> fetch(node, 0, Simd.WIDTH);
      case STORE -> {
        values.push(node.operand(1));
        values.pushArray(node);
        values.push(node.operand(0));
        store();
      }
      case SELECT -> {
        node.operands().reversed().forEach(values::push);
        invoke(NUMBERS, "blend", NUMBERS, VECTOR, MASK);
      }
      case SPREAD -> spread(node.operand(0));
      case LESS -> compare(node, "LT");
      case AT_MOST -> compare(node, "LE");
      case EQUAL -> compare(node, "EQ");
      case BITS_XOR -> lanewise(node, "XOR", ASSOCIATIVE);
      case SHIFT_LEFT -> lanewise(node, "LSHL", BINARY);
      case SHIFT_RIGHT -> lanewise(node, "LSHR", BINARY);
      case CALL, ROW_OF, ELEMENT, LOOK_UP -> laneByLane(node);
      default -> {
        values.pushOperands(node);
        operate(node.op);
      }
    }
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
      case AND -> invoke(MASK, "and", MASK, MASK);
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

  @Override
  public void any() {
    invoke(MASK, "anyTrue", CD_boolean);
  }

  @Override
  public void save(Node node, int offset) {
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
    values.pushScratch(offset);
    store();
  }

  @Override
  public void restore(Type type, int offset) {
    species(NUMBERS);
    values.pushScratch(offset);
    load();
    if (type == Type.BOOLEAN) {
      toMask();
    } else if (type == Type.BITS) {
      operate(Op.TO_BITS);
    }
  }

  /** Some lanes' own neighbours. Broadcasts and blends are faster than the gather instruction. */
  private void fetch(Node node, int lane, int lanes) {
    if (lanes > 1) {
      fetch(node, lane, lanes / 2);
      fetch(node, lane + lanes / 2, lanes / 2);
      code.getstatic(LANE_MASKS, "BIT_" + Integer.numberOfTrailingZeros(lanes / 2), MASK);
      invoke(NUMBERS, "blend", NUMBERS, VECTOR, MASK);
      return;
    }
    species(NUMBERS);
    if (node.op == Op.OTHER) {
      values.pushArray(node);
    }
    values.pushNeighbour(node.operand(0), lane);
    if (node.op == Op.OTHER) {
      code.daload();
    } else {
      code.i2d();
    }
    broadcast(NUMBERS, CD_double);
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

  private void compare(Node node, String operator) {
    values.push(node.operand(0));
    code.getstatic(OPERATORS, operator, COMPARISON);
    values.push(node.operand(1));
    invoke(NUMBERS, "compare", MASK, COMPARISON, VECTOR);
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
    if (node.operand(0).type == Type.BOOLEAN) {
      values.jumpIfNone(node.operand(0), none);
    }
    values.stage(node.operands());
    values.pushScratch();
    if (node.op == Op.CALL) {
      code.loadConstant((int) node.detail);
      code.invokestatic(LANES, "call", MethodTypeDesc.of(CD_void, DOUBLES, CD_int));
    } else if (node.op == Op.ROW_OF) {
      code.aload(Descriptors.UNIFORMS_LOCAL);
      code.invokestatic(LANES, "rowOf", MethodTypeDesc.of(CD_void, DOUBLES, UNIFORMS));
    } else {
      values.pushArray(node);
      code.invokestatic(LANES, "element", MethodTypeDesc.of(CD_void, DOUBLES, DOUBLES));
    }
    code.labelBinding(none);
    restore(Type.NUMBER, 0);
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

  private void store() {
    invoke(NUMBERS, "intoArray", CD_void, DOUBLES, CD_int);
  }

  private void invoke(ClassDesc owner, String name, ClassDesc result, ClassDesc... parameters) {
    code.invokevirtual(owner, name, MethodTypeDesc.of(result, parameters));
  }
}
