package dev.mote.kernel.backend.jvm;

import static dev.mote.kernel.backend.jvm.Descriptors.DOUBLES;
import static dev.mote.kernel.backend.jvm.Descriptors.MATH;
import static dev.mote.kernel.backend.jvm.Descriptors.SCALARS;
import static dev.mote.kernel.backend.jvm.Descriptors.UNIFORMS;
import static dev.mote.kernel.backend.jvm.Descriptors.UNIFORMS_LOCAL;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;

import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Type;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** Plain values: all of the scalar class, and in the vector class what every lane shares. */
final class ScalarEmitter implements Emitter {
  private final CodeBuilder code;
  private final LocalVariables values;

  ScalarEmitter(CodeBuilder code, LocalVariables values) {
    this.code = code;
    this.values = values;
  }

  @Override
  public TypeKind kind(Type type) {
    return kindOf(type);
  }

  static TypeKind kindOf(Type type) {
    return type == Type.NUMBER ? TypeKind.DOUBLE : type == Type.BITS ? TypeKind.LONG : TypeKind.INT;
  }

  @Override
  public void compute(Node node) {
    if (node.op == Op.OWN) {
      values.pushOwn(node);
      code.daload();
      return;
    }
    if (node.op == Op.ENTRY) {
      values.pushElement(node);
      code.daload();
      return;
    }
    if (node.op == Op.STORE || node.op == Op.STORE_ENTRY) {
      values.pushElement(node);
      values.push(node.operand(1));
      code.dastore();
      return;
    }
    switch (node.op) {
      case OTHER, ELEMENT, LOOK_UP -> values.pushArray(node);
      case UNIFORM, RANGE, SQUARED_LIMIT, FIRST_ID, RANDOM_KEY, ROW_OF ->
          code.aload(UNIFORMS_LOCAL);
      default -> {}
    }
    if ((node.op == Op.OTHER || node.op == Op.OTHER_ROW) && node.operand(0).varying) {
      values.pushNeighbour(node.operand(0), 0);
    } else {
      values.pushOperands(node);
    }
    int detail = (int) node.detail;
    switch (node.op) {
      case UNIFORM -> code.getfield(UNIFORMS, "values", DOUBLES).loadConstant(detail).daload();
      case RANGE -> code.getfield(UNIFORMS, "range", CD_double);
      case SQUARED_LIMIT -> code.getfield(UNIFORMS, "squaredLimit", CD_double);
      case FIRST_ID -> code.getfield(UNIFORMS, "firstId", CD_double);
      case RANDOM_KEY -> code.getfield(UNIFORMS, "randomKey", CD_long);
      case END -> code.iload(Descriptors.TO_LOCAL).i2d();
      case OTHER -> code.daload();
      case OWN_ROW, OTHER_ROW -> code.i2d();
      default -> operate(code, node);
    }
  }

  /** Replaces a node's operands on the stack by its value. */
  static void operate(CodeBuilder code, Node node) {
    int detail = (int) node.detail;
    switch (node.op) {
      case SPREAD -> {}
      case ADD -> code.dadd();
      case SUBTRACT -> code.dsub();
      case MULTIPLY -> code.dmul();
      case DIVIDE -> code.ddiv();
      case NEGATE -> code.dneg();
      case MIN -> invoke(code, MATH, "min", CD_double, CD_double, CD_double);
      case MAX -> invoke(code, MATH, "max", CD_double, CD_double, CD_double);
      case ABS -> invoke(code, MATH, "abs", CD_double, CD_double);
      case FLOOR -> invoke(code, MATH, "floor", CD_double, CD_double);
      case SQRT -> invoke(code, MATH, "sqrt", CD_double, CD_double);
      case FMA -> invoke(code, MATH, "fma", CD_double, CD_double, CD_double, CD_double);
      case LESS -> invoke(code, SCALARS, "less", CD_boolean, CD_double, CD_double);
      case AT_MOST -> invoke(code, SCALARS, "atMost", CD_boolean, CD_double, CD_double);
      case EQUAL -> invoke(code, SCALARS, "equal", CD_boolean, CD_double, CD_double);
      case BITS_BELOW -> invoke(code, SCALARS, "below", CD_boolean, CD_long, CD_long);
      case SELECT -> invoke(code, SCALARS, "select", CD_double, CD_boolean, CD_double, CD_double);
      case AND -> code.iand();
      case OR -> code.ior();
      case NOT -> code.iconst_1().ixor();
      case TO_BITS -> toBits(code);
      case FROM_BITS -> fromBits(code);
      case BITS_ADD -> code.ladd();
      case BITS_MULTIPLY -> code.lmul();
      case BITS_AND -> code.land();
      case BITS_OR -> code.lor();
      case BITS_XOR -> code.lxor();
      case SHIFT_LEFT -> code.l2i().lshl();
      case SHIFT_RIGHT -> code.l2i().lushr();
      case ELEMENT, LOOK_UP -> {
        code.loadConstant((double) node.offset()).dadd();
        invoke(code, SCALARS, "element", CD_double, DOUBLES, CD_double);
      }
      case ROW_OF -> invoke(code, SCALARS, "rowOf", CD_double, UNIFORMS, CD_boolean, CD_double);
      case SQUARED_BOUND -> {
        code.loadConstant(detail);
        invoke(code, SCALARS, "squaredBound", CD_double, CD_double, CD_boolean);
      }
      case CALL -> {
        code.loadConstant(detail);
        invoke(code, SCALARS, "call", CD_double, CD_boolean, CD_double, CD_double, CD_int);
      }
      default -> throw new IllegalStateException("no scalar instruction for " + node.op);
    }
  }

  @Override
  public void any() {
    // The one lane is all there is.
  }

  @Override
  public void save(Node node, LocalVariables.Spot spot) {
    values.pushScratch(spot);
    values.push(node);
    if (node.type == Type.BITS) {
      fromBits(code);
    } else if (node.type != Type.NUMBER) {
      code.i2d();
    }
    code.dastore();
  }

  @Override
  public void restore(Type type, LocalVariables.Spot spot) {
    values.pushScratch(spot);
    code.daload();
    if (type == Type.BITS) {
      toBits(code);
    } else if (type != Type.NUMBER) {
      code.d2i();
    }
  }

  private static void toBits(CodeBuilder code) {
    invoke(code, CD_Double, "doubleToRawLongBits", CD_long, CD_double);
  }

  private static void fromBits(CodeBuilder code) {
    invoke(code, CD_Double, "longBitsToDouble", CD_double, CD_long);
  }

  private static void invoke(
      CodeBuilder code, ClassDesc owner, String name, ClassDesc result, ClassDesc... parameters) {
    code.invokestatic(owner, name, MethodTypeDesc.of(result, parameters));
  }
}
