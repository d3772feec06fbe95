package dev.mote.script.lower;

import com.oracle.js.parser.ir.Node;
import dev.mote.api.StageKind;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.NotCompilable;
import dev.mote.script.lower.Term.Body;
import dev.mote.script.lower.Term.Nothing;
import dev.mote.script.lower.Term.Num;
import java.util.List;
import java.util.function.Supplier;

/** One lowering of one callback: its parts, which call each other, and how far it has got. */
final class Translation {
  /** In expressions followed; it stops helpers that multiply out to an absurd size. */
  private static final long MOST_WORK = 300_000;

  private final Code code;
  private final Interpreter interpreter;
  private final Object callback;
  private final Tape tape;
  private final Algebra algebra;
  private final Flow flow;
  private final Choices choices;
  private final Surroundings surroundings;
  private final Loops loops = new Loops(this);
  private final Operators operators = new Operators(this);
  private final Members members = new Members(this);
  private final Sequences sequences = new Sequences(this);
  private final Particles particles = new Particles(this);
  private final Library library = new Library(this);
  private final Calls calls = new Calls(this);
  private final Assignments assignments = new Assignments(this);
  private final Expressions expressions = new Expressions(this);
  private final Statements statements = new Statements(this);
  private Site site = () -> null;
  private long spent;

  /** Takes a callback that is either GraalJS's object for a function, or an intrinsic. */
  Translation(Code code, Interpreter interpreter, Object callback) {
    this.code = code;
    this.interpreter = interpreter;
    this.callback = callback;
    this.tape = new Tape(code);
    this.algebra = new Algebra(code, tape);
    this.flow = new Flow(this, algebra);
    this.choices = new Choices(this, algebra);
    this.surroundings = new Surroundings(this, interpreter, algebra);
  }

  /** Lowers the callback into the code. */
  void run() {
    Surroundings outer = surroundings;
    code.assume(outer::refresh);
    try {
      Term function = surroundings.fixed(callback);
      Flow.Path _ =
          flow.follow(() ->
              finish(calls.call(function, Nothing.UNDEFINED, arguments(), "a built-in function")));
    } catch (NotCompilable refusal) {
      surroundings.noteRefusal();
      throw refusal;
    }
    tape.play();
  }

  private List<Term> arguments() {
    World world = code.world();
    Term p = particles.own(Body.Role.P);
    if (code.kind().isPair()) {
      Term r = new Num(tape.value(code::r), null);
      Term q = particles.own(Body.Role.Q);
      return code.hasLink() ? List.of(r, p, q, particles.own(Body.Role.LINK)) : List.of(r, p, q);
    }
    return switch (code.kind()) {
      case SPAWN -> List.of(p, new Num(tape.value(code::index), null));
      case MOVE -> List.of(p, algebra.uniform(() -> world.options().dt()));
      default -> List.of(p);
    };
  }

  private Term finish(Term returned) {
    Num result;
    if (code.kind() == StageKind.TOTAL) {
      result = particles.stored(returned, "what total sums");
    } else if (code.kind().isTest()) {
      result = algebra.toNumber(operators.toTruth(returned));
    } else if (code.kind().isLaw()) {
      result = operators.requireNumber(returned, code.kind().word() + " must return a number");
    } else {
      return returned;
    }
    tape.effect(flow.live(), () -> code.result(result.expr().get()), result.expr());
    return result;
  }

  /** Follows a piece of syntax, with messages pointing at it. */
  Term at(Node node, Locals locals, Supplier<Term> work) {
    Site outer = site;
    Routine routine = locals.call().routine();
    site = () -> interpreter.bindings().place(routine.sourceName(), routine.line(node));
    try {
      spend(1);
      return work.get();
    } finally {
      site = outer;
    }
  }

  Site site() {
    return site;
  }

  /** The error for something outside the subset, at the present line. */
  NotCompilable refuse(String cause) {
    return new NotCompilable(cause, site.place());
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

  Code code() {
    return code;
  }

  Interpreter interpreter() {
    return interpreter;
  }

  Tape tape() {
    return tape;
  }

  Algebra algebra() {
    return algebra;
  }

  Flow flow() {
    return flow;
  }

  Choices choices() {
    return choices;
  }

  Surroundings surroundings() {
    return surroundings;
  }

  Loops loops() {
    return loops;
  }

  Operators operators() {
    return operators;
  }

  Members members() {
    return members;
  }

  Sequences sequences() {
    return sequences;
  }

  Particles particles() {
    return particles;
  }

  Library library() {
    return library;
  }

  Calls calls() {
    return calls;
  }

  Assignments assignments() {
    return assignments;
  }

  Expressions expressions() {
    return expressions;
  }

  Statements statements() {
    return statements;
  }
}
