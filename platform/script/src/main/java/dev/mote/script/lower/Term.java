package dev.mote.script.lower;

import com.oracle.js.parser.ir.FunctionNode;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the lowering knows of a JavaScript value: its type, and how a kernel gets its numbers. */
sealed interface Term
    permits Truth,
        Term.Num,
        Term.Text,
        Term.Nothing,
        Term.Choice,
        Term.Local,
        Term.Layout,
        Term.Closure,
        Term.Outer,
        Term.Body,
        Term.Remove {
  /** A number, with its value if that is known while lowering. */
  record Num(Recorded<Expr> expr, @Nullable Double known) implements Term {}

  /** A string. Kernels have none, so each is known while lowering. */
  record Text(String value) implements Term {}

  /** The values without content. {@code UNSET} is a {@code let} before its declaration has run. */
  enum Nothing implements Term {
    UNDEFINED,
    NULL,
    UNSET
  }

  /** A value whose type is only known in the kernel. Exactly one of its cases holds. */
  record Choice(List<Case> cases) implements Term {}

  /** One case of a choice. It is never a choice itself. */
  record Case(Truth when, Term term) {}

  /** An object or array that the callback made. The cell holds its {@link Layout}. */
  record Local(boolean array, Cell layout) implements Term {}

  /** The properties that a local object has at some point, in order. */
  record Layout(Map<String, Cell> cells) implements Term {}

  /** A function that the callback made. The cell exists from then on, which dates it. */
  record Closure(FunctionNode function, Locals locals, Cell birth) implements Term {}

  /** An object or function from outside: the one at this position among a probe's values. */
  record Outer(Probe probe, Object kind, Num position) implements Term {}

  /** A particle. Only one with the role {@code HANDLE} may be gone. */
  record Body(Role role, Recorded<ParticleExpr> particle, Num id) implements Term {
    enum Role {
      P,
      Q,
      FOUND,
      HANDLE,
      /** Not a particle, but the link between p and q. */
      LINK
    }

    /** Whether it is the callback's own p, q or link. */
    boolean isView() {
      return role == Role.P || role == Role.Q || role == Role.LINK;
    }
  }

  /** The method {@code remove} of a particle. */
  record Remove() implements Term {}
}
