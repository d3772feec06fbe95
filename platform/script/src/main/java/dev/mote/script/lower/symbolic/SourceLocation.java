package dev.mote.script.lower.symbolic;

import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IndexNode;
import org.jspecify.annotations.Nullable;

/** A point in a callback's source, for messages. */
@FunctionalInterface
public interface SourceLocation {
  /** {@code file:line}, or null in a callback that has no source, such as {@code outside}. */
  @Nullable String place();

  /** The same point, led by the user's own line if there is one. */
  default SourceLocation reachedFrom(SourceLocation own) {
    return () -> own.place() == null ? place() : own.place() + ": " + place();
  }

  /** How to speak of an expression: {@code a.b[…]}, or a general phrase if it has no name. */
  static String name(Expression expression) {
    return switch (expression) {
      case IdentNode ident -> ident.getName();
      case AccessNode access -> name(access.getBase()) + "." + access.getProperty();
      case IndexNode index -> name(index.getBase()) + "[…]";
      case CallNode call -> name(call.getFunction()) + "(…)";
      default -> "(…)";
    };
  }
}
