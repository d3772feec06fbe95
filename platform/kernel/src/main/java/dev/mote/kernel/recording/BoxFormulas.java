package dev.mote.kernel.recording;

import dev.mote.api.World;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.kernel.ir.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The box's arithmetic in a formula. Its lengths are uniforms, and its edges are assumed. */
final class BoxFormulas {
  private final Recorder code;
  private final World world;

  BoxFormulas(Recorder code, World world) {
    this.code = code;
    this.world = world;
  }

  /** One component of the shift by some numbers of box lengths. */
  Expr translation(int axis, IntFunction<Expr> times) {
    return times.apply(axis).mul(size(axis));
  }

  private Expr size(int axis) {
    return code.uniform(() -> world.box().size(axis));
  }

  Condition outside(IntFunction<Expr> position) {
    Condition outside = code.constant(false);
    for (int i = 0; i < world.dimensions(); i++) {
      int axis = i;
      if (!wraps(axis)) {
        Expr x = position.apply(axis);
        outside =
            outside
                .or(x.lt(code.uniform(() -> world.box().origin(axis))))
                .or(x.gt(code.uniform(() -> world.box().max(axis))));
      }
    }
    return outside;
  }

  Expr distance(List<Expr> a, List<Expr> b) {
    Expr squared = code.constant(-0.0);
    for (Expr difference : offset(a, b)) {
      squared = squared.add(difference.mul(difference));
    }
    return squared.sqrt();
  }

  List<Expr> offset(List<Expr> from, List<Expr> to) {
    world.box().requireOnePerAxis("a point", from.size());
    world.box().requireOnePerAxis("a point", to.size());
    List<Expr> offset = new ArrayList<>();
    for (int axis = 0; axis < from.size(); axis++) {
      Expr difference = to.get(axis).sub(from.get(axis));
      if (wraps(axis)) {
        Expr size = size(axis);
        Expr images = code.value(Op.NEAREST, 0, code.termOf(difference.div(size)));
        difference = difference.sub(size.mul(images));
      }
      offset.add(difference);
    }
    return offset;
  }

  private boolean wraps(int axis) {
    boolean wraps = world.box().wraps(axis);
    code.assume(() -> world.box().wraps(axis) == wraps);
    return wraps;
  }
}
