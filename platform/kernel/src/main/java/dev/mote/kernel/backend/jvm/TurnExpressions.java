package dev.mote.kernel.backend.jvm;

import static dev.mote.kernel.backend.jvm.Descriptors.COLUMNS;
import static dev.mote.kernel.backend.jvm.Descriptors.DOUBLES;
import static dev.mote.kernel.backend.jvm.Descriptors.MATH;
import static dev.mote.kernel.backend.jvm.Descriptors.UNIFORMS;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.mote.api.expr.Code;
import dev.mote.api.expr.Operator;
import dev.mote.kernel.call.HostCall;
import dev.mote.kernel.call.LiveParticles;
import dev.mote.kernel.call.Searches;
import dev.mote.kernel.call.Workspace;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Type;
import dev.mote.kernel.passes.TurnBody;
import dev.mote.kernel.recording.Term;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes the values in one method of a turn. One that is needed once is worked out where it is
 * used, and so only on the paths that use it. The others are kept.
 */
final class TurnExpressions {
  static final ClassDesc FRAME = describe(TurnFrame.class);
  private static final ClassDesc LIVE = describe(LiveParticles.class);
  private static final ClassDesc SEARCHES = describe(Searches.class);
  private static final ClassDesc WORKSPACE = describe(Workspace.class);
  private static final MethodTypeDesc ROUNDING = MethodTypeDesc.of(CD_double, CD_double);

  private static final MethodTypeDesc WRITE =
      MethodTypeDesc.of(CD_boolean, CD_int, CD_int, CD_double);

  /** The locals that every method has. */
  static final int FRAME_LOCAL = 1;

  static final int ID_LOCAL = 2;
  static final int ROUNDS_LOCAL = 4;
  private static final int CALLS_LOCAL = 5;
  private static final int LIVE_LOCAL = 6;
  private static final int ARGUMENTS_LOCAL = 7;
  private static final int SHARED_LOCAL = 8;

  /**
   * Where a value is kept.
   *
   * @param owner the method that has it in a local, if any
   * @param shared its index in {@link TurnFrame#shared}, or −1 if the turn is one method
   */
  private record Home(@Nullable TurnExpressions owner, int local, int shared) {}

  private final CodeBuilder code;
  private final TurnBody body;
  private final boolean split;
  private final Map<Integer, Home> variables;

  /** The values that every path to the present place has worked out, the latest last. */
  private final SequencedMap<Node, Home> kept;

  private int nextLocal = SHARED_LOCAL + 1;

  /** Writes the start of a turn's main method. */
  TurnExpressions(CodeBuilder code, TurnBody body, boolean split) {
    this(code, body, split, new HashMap<>(), new LinkedHashMap<>());
    for (Node node : body.uses().keySet()) {
      if (node.op == Op.READ && !variables.containsKey((int) node.detail)) {
        Home home = split ? new Home(null, -1, variables.size()) : newHome(Type.NUMBER);
        variables.put((int) node.detail, home);
        code.dconst_0();
        store(home, Type.NUMBER);
      }
    }
  }

  private TurnExpressions(
      CodeBuilder code,
      TurnBody body,
      boolean split,
      Map<Integer, Home> variables,
      SequencedMap<Node, Home> kept) {
    this.code = code;
    this.body = body;
    this.split = split;
    this.variables = variables;
    this.kept = kept;
    code.iconst_0().istore(ROUNDS_LOCAL);
    code.aload(FRAME_LOCAL).getfield(FRAME, "calls", CD_Object.arrayType()).astore(CALLS_LOCAL);
    code.aload(FRAME_LOCAL).getfield(FRAME, "live", LIVE).astore(LIVE_LOCAL);
    code.aload(FRAME_LOCAL).getfield(FRAME, "arguments", DOUBLES).astore(ARGUMENTS_LOCAL);
    code.aload(FRAME_LOCAL).getfield(FRAME, "shared", DOUBLES).astore(SHARED_LOCAL);
  }

  /** Writes the start of a method that goes on from the present place. */
  TurnExpressions part(CodeBuilder other) {
    return new TurnExpressions(other, body, split, variables, kept);
  }

  static ClassDesc describe(Class<?> type) {
    return ClassDesc.of(type.getName());
  }

  /** Writes code that not every path goes through, and forgets what it has kept. */
  void inScope(Runnable writing) {
    int known = kept.size();
    int free = nextLocal;
    writing.run();
    while (kept.size() > known) {
      kept.pollLastEntry();
    }
    nextLocal = free;
  }

  /** At a value's own place: works it out if it is a call, or if it is to be kept. */
  void define(Node value) {
    if (value.op == Op.HOST || uses(value) > (value.op == Op.READ ? 0 : 1)) {
      prepare(value);
    }
  }

  void assign(int variable, Node value) {
    Home home = variables.get(variable);
    if (home != null) {
      prepare(value);
      push(value);
      store(home, Type.NUMBER);
    }
  }

  private int uses(Node node) {
    return body.uses().getOrDefault(node, 0);
  }

  /** Works out whatever is to be kept of a value and of all that it needs. */
  void prepare(Node node) {
    if (node.isConstant() || node.op == Op.OWN || kept.containsKey(node)) {
      return;
    }
    node.operands().forEach(this::prepare);
    if (uses(node) > 1 || Term.hasState(node.op)) {
      compute(node);
      Home home = newHome(node.type);
      store(home, node.type);
      kept.put(node, home);
    }
  }

  private Home newHome(Type type) {
    Home home = new Home(this, nextLocal, split ? variables.size() + kept.size() : -1);
    nextLocal += ScalarEmitter.kindOf(type).slotSize();
    return home;
  }

  private void store(Home home, Type type) {
    TypeKind kind = ScalarEmitter.kindOf(type);
    if (home.owner() != null) {
      code.storeLocal(kind, home.local());
    }
    if (home.shared() >= 0) {
      if (home.owner() != null) {
        code.loadLocal(kind, home.local());
      }
      if (type == Type.BITS) {
        fromBits();
      } else {
        code.conversion(kind, TypeKind.DOUBLE);
      }
      code.aload(SHARED_LOCAL).dup_x2().pop().loadConstant(home.shared()).dup_x2().pop().dastore();
    }
  }

  private void load(Home home, Type type) {
    if (equals(home.owner())) {
      code.loadLocal(ScalarEmitter.kindOf(type), home.local());
    } else {
      code.aload(SHARED_LOCAL).loadConstant(home.shared()).daload();
      if (type == Type.BITS) {
        toBits();
      } else {
        code.conversion(TypeKind.DOUBLE, ScalarEmitter.kindOf(type));
      }
    }
  }

  /** Stores values in the array on the stack, which stays there. */
  void fill(List<Node> values) {
    for (int i = 0; i < values.size(); i++) {
      code.dup().loadConstant(i);
      push(values.get(i));
      code.dastore();
    }
  }

  private void push(Node node) {
    Home home = kept.get(node);
    if (home == null) {
      compute(node);
    } else {
      load(home, node.type);
    }
  }

  private void compute(Node node) {
    int detail = (int) node.detail;
    switch (node.op) {
      case NUMBER -> code.loadConstant(node.number());
      case BITS -> code.loadConstant(node.detail);
      case OWN -> code.dload(ID_LOCAL);
      case READ -> load(Objects.requireNonNull(variables.get(detail)), Type.NUMBER);
      case UNIFORM ->
          pushUniforms().getfield(UNIFORMS, "values", DOUBLES).loadConstant(detail).daload();
      case FIRST_ID -> pushUniforms().getfield(UNIFORMS, "firstId", CD_double);
      case RANDOM_KEY -> pushUniforms().getfield(UNIFORMS, "randomKey", CD_long);
      case HOST -> call(node);
      case SELECT -> select(node);
      case BOOLEAN, AND, OR, NOT, LESS, AT_MOST, EQUAL ->
          choose(node, code::iconst_1, code::iconst_0);
      case NEAREST -> round("rint", node.operand(0));
      default -> {
        if (node.op == Op.CALL && node.operator() == Operator.FLOOR) {
          round("floor", node.operand(1));
        } else if (node.op == Op.CALL && node.operator() == Operator.CEIL) {
          round("ceil", node.operand(1));
        } else {
          if (node.op == Op.ELEMENT) {
            pushUniforms().getfield(UNIFORMS, "tables", COLUMNS).loadConstant(detail).aaload();
          }
          node.operands().forEach(this::push);
          ScalarEmitter.operate(code, node);
        }
      }
    }
  }

  CodeBuilder pushUniforms() {
    return code.aload(FRAME_LOCAL).getfield(FRAME, "uniforms", UNIFORMS);
  }

  private void round(String way, Node value) {
    push(value);
    code.invokestatic(MATH, way, ROUNDING);
  }

  /** A condition for counting or summing is seldom predictable, so those take no branch. */
  private void select(Node node) {
    Node condition = node.operand(0);
    Node then = node.operand(1);
    Node otherwise = node.operand(2);
    if (then.isConstant() && otherwise.isConstant()) {
      pick(condition, then, otherwise.number());
    } else if (then.op == Op.ADD && isSumWith(then, otherwise) && then.operand(1).is(1)) {
      // The mask is −1 or 0, and taking 0 off leaves −0 as it is.
      push(otherwise);
      pushMask(condition);
      code.l2d().dsub();
    } else if (isSumWith(then, otherwise)) {
      push(otherwise);
      pick(condition, then.operand(1), then.op == Op.ADD ? -0.0 : 0.0);
      ScalarEmitter.operate(code, then);
    } else {
      choose(condition, () -> push(then), () -> push(otherwise));
    }
  }

  /** Whether it adds something that is at hand to a base, or takes it off. */
  private boolean isSumWith(Node sum, Node base) {
    return (sum.op == Op.ADD || sum.op == Op.SUBTRACT)
        && sum.operand(0).equals(base)
        && (sum.operand(1).isConstant() || kept.containsKey(sum.operand(1)));
  }

  private void pick(Node condition, Node then, double otherwise) {
    long bits = Double.doubleToRawLongBits(otherwise);
    pushMask(condition);
    push(then);
    toBits();
    code.loadConstant(bits).lxor().land().loadConstant(bits).lxor();
    fromBits();
  }

  private void toBits() {
    code.invokestatic(CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double));
  }

  private void fromBits() {
    code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
  }

  /** All bits or none. The JVM needs no branch to choose a whole number by one comparison. */
  private void pushMask(Node condition) {
    switch (kept.containsKey(condition) ? Op.READ : condition.op) {
      case AND, OR -> {
        condition.operands().forEach(this::pushMask);
        code.with(OperatorInstruction.of(condition.op == Op.AND ? Opcode.LAND : Opcode.LOR));
      }
      case NOT -> {
        pushMask(condition.operand(0));
        code.loadConstant(-1L).lxor();
      }
      default -> {
        push(condition);
        code.ineg().i2l();
      }
    }
  }

  private void choose(Node condition, Runnable then, Runnable otherwise) {
    Label second = code.newLabel();
    Label end = code.newLabel();
    jump(condition, false, second);
    then.run();
    code.goto_(end).labelBinding(second);
    otherwise.run();
    code.labelBinding(end);
  }

  /** Jumps if a condition has some value, and else goes on. */
  void jump(Node condition, boolean when, Label target) {
    switch (kept.containsKey(condition) ? Op.READ : condition.op) {
      case BOOLEAN -> {
        if (condition.is(when)) {
          code.goto_(target);
        }
      }
      case NOT -> jump(condition.operand(0), !when, target);
      case AND, OR -> {
        boolean decisive = condition.op == Op.OR;
        Label onward = code.newLabel();
        jump(condition.operand(0), decisive, decisive == when ? target : onward);
        jump(condition.operand(1), when, target);
        code.labelBinding(onward);
      }
      case LESS -> compare(condition, when ? Opcode.IFLT : Opcode.IFGE, target);
      case AT_MOST -> compare(condition, when ? Opcode.IFLE : Opcode.IFGT, target);
      case EQUAL -> compare(condition, when ? Opcode.IFEQ : Opcode.IFNE, target);
      default -> {
        push(condition);
        code.branch(when ? Opcode.IFNE : Opcode.IFEQ, target);
      }
    }
  }

  /** A NaN counts as greater. */
  private void compare(Node comparison, Opcode branch, Label target) {
    comparison.operands().forEach(this::push);
    code.dcmpg().branch(branch, target);
  }

  private void call(Node node) {
    switch (body.calls().get((int) node.detail)) {
      case HostCall.FieldRead(int field, boolean sure) -> {
        if (sure) {
          read(field, node.operand(0));
        } else {
          whereExists(node.operand(0), () -> read(field, node.operand(0)), Double.NaN);
        }
      }
      case HostCall.FieldWrite(int field, boolean atBirth) -> {
        code.aload(LIVE_LOCAL);
        push(node.operand(0));
        code.d2i().loadConstant(field);
        push(node.operand(1));
        code.invokevirtual(LIVE, atBirth ? "setUp" : "set", WRITE).i2d();
      }
      case HostCall.Existence _ -> whereExists(node.operand(0), code::dconst_1, 0);
      case HostCall.Result(int site) -> {
        code.aload(FRAME_LOCAL).getfield(FRAME, "searches", SEARCHES).loadConstant(site);
        push(node.operand(0));
        code.invokeinterface(SEARCHES, "row", MethodTypeDesc.of(CD_int, CD_int, CD_double)).i2d();
      }
      case HostCall.Given given -> {
        pushCall(node, !given.mayChangeParticles());
        code.invokeinterface(
            describe(Code.JavaFunction.class), "apply", MethodTypeDesc.of(CD_double, DOUBLES));
        if (given.mayChangeParticles()) {
          code.aload(LIVE_LOCAL).invokevirtual(LIVE, "catchUp", MTD_void);
        }
      }
      default -> {
        pushCall(node, false);
        code.aload(FRAME_LOCAL).getfield(FRAME, "workspace", WORKSPACE);
        code.invokeinterface(
            describe(HostCall.class), "apply", MethodTypeDesc.of(CD_double, DOUBLES, WORKSPACE));
      }
    }
  }

  private void read(int field, Node row) {
    code.aload(LIVE_LOCAL).getfield(LIVE, "columns", COLUMNS).loadConstant(field).aaload();
    push(row);
    code.d2i().daload();
  }

  private void whereExists(Node row, Runnable then, double otherwise) {
    Label gone = code.newLabel();
    Label end = code.newLabel();
    push(row);
    code.d2i().iflt(gone).aload(LIVE_LOCAL).getfield(LIVE, "removed", CD_boolean.arrayType());
    push(row);
    code.d2i().baload().ifne(gone);
    then.run();
    code.goto_(end).labelBinding(gone).loadConstant(otherwise).labelBinding(end);
  }

  /**
   * A small function gets an array of its own, which the JVM removes. A store into the shared one
   * might change any array of doubles, so that a loop would have to load all its values again.
   */
  private void pushCall(Node call, boolean small) {
    code.aload(CALLS_LOCAL).loadConstant((int) call.detail).aaload();
    if (small) {
      code.loadConstant(call.operands().size()).newarray(TypeKind.DOUBLE);
    } else {
      code.aload(ARGUMENTS_LOCAL);
    }
    fill(call.operands());
  }
}
