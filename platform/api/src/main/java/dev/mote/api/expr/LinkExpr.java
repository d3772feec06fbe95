package dev.mote.api.expr;

/** The link that is visited, in the {@link Formula} of a stage over links. */
public interface LinkExpr {
  /** One of its numbers. A name that its set does not have is refused. */
  Expr get(String name);

  /** In {@code eachPair}: breaks it when the stage ends. */
  void remove();
}
