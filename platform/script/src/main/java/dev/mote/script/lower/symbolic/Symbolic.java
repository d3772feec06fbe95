package dev.mote.script.lower.symbolic;

import com.oracle.js.parser.ir.FunctionNode;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What the lowering knows of a JavaScript value: its type, and how a kernel gets its numbers. */
public sealed interface Symbolic
    permits SymbolicBool,
        Symbolic.Num,
        Symbolic.Text,
        Symbolic.Nothing,
        Symbolic.Choice,
        Symbolic.Local,
        Symbolic.Layout,
        Symbolic.Closure,
        Symbolic.Outer,
        Symbolic.Body,
        Symbolic.Builtin,
        Symbolic.Method,
        Symbolic.Remove {
  /** A number, with its value if that is known while lowering. */
  record Num(Deferred<Expr> expr, @Nullable Double known) implements Symbolic {}

  /** A string. Kernels have none, so each is known while lowering. */
  record Text(String value) implements Symbolic {}

  /** The values without content. {@code UNSET} is a {@code let} before its declaration has run. */
  enum Nothing implements Symbolic {
    UNDEFINED,
    NULL,
    UNSET
  }

  /** A value whose type is only known in the kernel. Exactly one of its cases holds. */
  record Choice(List<Case> cases) implements Symbolic {}

  /** One case of a choice. It is never a choice itself. */
  record Case(SymbolicBool when, Symbolic term) {}

  /** An object or array that the callback made. The slot holds its {@link Layout}. */
  record Local(boolean array, LocalSlot layout) implements Symbolic {}

  /** The properties that a local object has at some point, in order. */
  record Layout(Map<String, LocalSlot> slots) implements Symbolic {}

  /** A function that the callback made. The slot shows on which paths it exists yet. */
  record Closure(FunctionNode function, LocalScope locals, LocalSlot marker) implements Symbolic {}

  /** An object or function from outside: the one at this position among those watched. */
  record Outer(WatchedValue watched, Object kind, Num position) implements Symbolic {}

  /** A particle. Only one with the role {@code HANDLE} may be gone. */
  record Body(Role role, Deferred<ParticleExpr> particle, Num id) implements Symbolic {
    public enum Role {
      P,
      Q,
      FOUND,
      HANDLE,
      /** Not a particle, but the link between p and q. */
      LINK,
      /** Nor is this, but what p keeps about q. */
      MEMORY
    }

    public boolean isParticle() {
      return role != Role.LINK && role != Role.MEMORY;
    }

    /** Whether it is the callback's own p, q, link or memory. */
    public boolean isView() {
      return role == Role.P || role == Role.Q || !isParticle();
    }
  }

  /**
   * One of mote's other objects, such as a grid or what a query found.
   *
   * @param payload what tells it from the others with the same members, if there can be any
   */
  record Builtin(Members members, @Nullable Num payload) implements Symbolic {
    public interface Members {
      /** Reads a property. The name is how messages speak of it. */
      Symbolic get(Builtin self, Symbolic key, String name);
    }
  }

  /** A method of a {@link Builtin}, as a function of {@code this} and the arguments. */
  record Method(int mostArguments, BiFunction<Symbolic, List<Symbolic>, Symbolic> body)
      implements Symbolic {}

  /** The method {@code remove} of a particle. */
  record Remove() implements Symbolic {}
}
