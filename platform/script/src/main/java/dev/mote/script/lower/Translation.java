package dev.mote.script.lower;

import com.oracle.js.parser.ir.Node;
import dev.mote.api.StageKind;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.NotCompilable;
import dev.mote.script.graal.ContextInspector;
import dev.mote.script.graal.FunctionSource;
import dev.mote.script.lower.outer.OuterEditor;
import dev.mote.script.lower.outer.Subject;
import dev.mote.script.lower.symbolic.DeferredCode;
import dev.mote.script.lower.symbolic.LocalScope;
import dev.mote.script.lower.symbolic.SourceLocation;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Body;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.SymbolicMath;
import java.util.List;
import java.util.function.Supplier;

/** The translation of one callback. It holds the translators, which call each other. */
final class Translation {
  /** In expressions followed; it limits the growth that inlining can cause. */
  private static final long MOST_WORK = 300_000;

  final Subject subject;
  final Code code;
  final ContextInspector inspector;
  final DeferredCode deferred;
  final SymbolicMath math;
  final ControlFlow flow;
  final ValueMerger merger;
  final OuterValues outerValues;
  final OuterChanges outerChanges;
  final TurnValues turnValues;
  final LoopTranslator loops = new LoopTranslator(this);
  final OperatorTranslator operators = new OperatorTranslator(this);
  final MemberTranslator members = new MemberTranslator(this);
  final ArrayTranslator arrays = new ArrayTranslator(this);
  final ParticleTranslator particles = new ParticleTranslator(this);
  final QueryTranslator queries = new QueryTranslator(this);
  final StandardFunctions standardFunctions = new StandardFunctions(this);
  final CallTranslator calls = new CallTranslator(this);
  final AssignmentTranslator assignments = new AssignmentTranslator(this);
  final ExpressionTranslator expressions = new ExpressionTranslator(this);
  final StatementTranslator statements = new StatementTranslator(this);
  private SourceLocation location;

  /** The innermost point in one of the user's own scripts. */
  private SourceLocation ownLocation;

  private long spent;

  Translation(Code code, ContextInspector inspector, OuterEditor editor, Subject subject) {
    this.code = code;
    this.inspector = inspector;
    this.subject = subject;
    ownLocation = subject::usedAt;
    location = ownLocation;
    this.deferred = new DeferredCode(code);
    this.math = new SymbolicMath(code, deferred, subject.setsUp());
    this.flow = new ControlFlow(this, math);
    this.merger = new ValueMerger(this, math);
    this.outerValues = new OuterValues(this, inspector, math);
    this.outerChanges = new OuterChanges(this, editor, math);
    this.turnValues = new TurnValues(this, editor, math);
  }

  /** Lowers the callback into the code. */
  void run() {
    OuterValues outer = outerValues;
    code.assume(outer::refresh);
    try {
      Runnable undo = flow.mark();
      while (!attempt()) {
        undo.run();
        outerValues.conflicts.clear();
        spent = 0;
      }
      outerValues.conflicts.check();
      deferred.emit();
    } catch (NotCompilable refusal) {
      outerValues.noteRefusal();
      throw refusal;
    }
  }

  /**
   * Follows the callback once. Returns false if that has shown something that calls for another
   * attempt.
   */
  private boolean attempt() {
    try {
      Symbolic function = outerValues.fixed(subject.function());
      CallbackShape shape =
          CallbackShape.of(
              subject.setsUp() ? StageKind.SPAWN : code.kind(), code.hasLink(), code.hasMemory());
      List<Symbolic> arguments = shape.arguments().stream().map(this::argument).toList();
      Supplier<Symbolic> call =
          () -> calls.call(function, Nothing.UNDEFINED, arguments, "a built-in function");
      ControlFlow.Path _ = flow.follow(() -> finish(shape.result(), call.get()));
      return !takeNews();
    } catch (NotCompilable refusal) {
      if (takeNews() || outerValues.flags.fixGuards()) {
        return false;
      }
      throw refusal;
    }
  }

  private boolean takeNews() {
    boolean ofTurns = turnValues.takeNews();
    return outerValues.takeNews() || ofTurns;
  }

  private Symbolic argument(CallbackShape.Argument argument) {
    World world = code.world();
    return switch (argument) {
      case R -> new Num(deferred.value(code::r), null);
      case ANGLE -> new Num(deferred.value(code::angle), null);
      case P -> particles.own(Body.Role.P);
      case Q -> particles.own(Body.Role.Q);
      case LINK -> particles.own(Body.Role.LINK);
      case MEMORY -> particles.own(Body.Role.MEMORY);
      case INDEX -> new Num(deferred.value(code::index), null);
      case VALUE -> new Num(deferred.value(code::cellValue), null);
      case X, Y, Z ->
          argument.axis() < world.dimensions()
              ? new Num(
                  deferred.value(() -> code.cellCenter().coordinates().get(argument.axis())), null)
              : math.number(0);
      case DT -> math.uniform(() -> world.options().dt());
    };
  }

  private Symbolic finish(CallbackShape.Result expected, Symbolic returned) {
    Num result =
        switch (expected) {
          case IGNORED -> null;
          case NUMBER ->
              operators.requireNumber(returned, code.kind().word() + " must return a number");
          case NUMBER_OR_BOOLEAN ->
              particles.stored(returned, "the result of " + code.kind().word());
          case TRUTH -> math.toNumber(operators.toTruth(returned));
        };
    if (result != null) {
      deferred.effect(flow.live(), () -> code.result(result.expr().get()), result.expr());
    }
    return returned;
  }

  /** Follows a piece of syntax, with messages pointing at it. */
  Symbolic at(Node node, LocalScope locals, Supplier<Symbolic> work) {
    SourceLocation outer = location;
    FunctionSource source = locals.call().source();
    SourceLocation outerOwn = ownLocation;
    location = () -> source.place(node);
    if (subject.isOwnScript().test(source.sourceName())) {
      ownLocation = location;
    } else {
      location = location.reachedFrom(ownLocation);
    }
    try {
      spend(1);
      return work.get();
    } finally {
      location = outer;
      ownLocation = outerOwn;
    }
  }

  SourceLocation location() {
    return location;
  }

  /** The error for something outside the subset, at the present line. */
  NotCompilable refuse(String cause) {
    flow.conditions().forEach(outerValues.flags::noteGuards);
    return new NotCompilable(cause, location.place());
  }

  void spend(int work) {
    spent += work;
    if (spent > MOST_WORK) {
      throw refuse("it is too long, once its functions are inlined");
    }
  }

  long spent() {
    return spent;
  }
}
