package dev.mote.kernel.recording;

import dev.mote.api.Box;
import dev.mote.api.World;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.kernel.ir.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The box's arithmetic in a formula. Its lengths are uniforms, and its edges are assumed. */
final class BoxFormulas {
  /** A very flat tilted box has more images to try than this, and the kernel then calls Java. */
  private static final int MOST_IMAGES = 48;

  private final Recorder code;
  private final World world;

  BoxFormulas(Recorder code, World world) {
    this.code = code;
    this.world = world;
  }

  /** One component of the shift by some numbers of box vectors. */
  Expr translation(int axis, IntFunction<Expr> times) {
    Expr along = times.apply(axis).mul(size(axis));
    if (!leans(axis)) {
      return along;
    }
    Expr up = world.dimensions() == 3 ? times.apply(2) : code.constant(0);
    return along.add(
        axis == 0
            ? times.apply(1).mul(uniform(Box::xy)).add(up.mul(uniform(Box::xz)))
            : up.mul(uniform(Box::yz)));
  }

  private Expr uniform(ToDoubleFunction<Box> length) {
    return code.uniform(() -> length.applyAsDouble(world.box()));
  }

  /** A formula for leaning faces is right for upright ones too, so shear does not compile anew. */
  private boolean leans(int axis) {
    boolean leans = world.box().leans(axis);
    code.assume(() -> leans || !world.box().leans(axis));
    return leans;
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
    if (leans(0) || leans(1)) {
      return tiltedImage(
          IntStream.range(0, from.size())
              .mapToObj(axis -> to.get(axis).sub(from.get(axis)))
              .toList());
    }
    List<Expr> offset = new ArrayList<>();
    for (int axis = 0; axis < from.size(); axis++) {
      Expr difference = to.get(axis).sub(from.get(axis));
      if (wraps(axis)) {
        Expr size = size(axis);
        difference = difference.sub(size.mul(nearestWhole(difference.div(size), 0)));
      }
      offset.add(difference);
    }
    return offset;
  }

  /** Tries the same images as {@link Box#imageShift}, and all that it may pass over. */
  private List<Expr> tiltedImage(List<Expr> d) {
    int dimensions = d.size();
    int rows = rivals(world.box(), 1);
    int layers = rivals(world.box(), 2);
    if ((long) rows * layers > MOST_IMAGES) {
      Expr[] parts = d.toArray(Expr[]::new);
      return IntStream.range(0, dimensions)
          .mapToObj(axis ->
              code.call(v -> world.box().nearestImage(axis, v[0], v[1], v[dimensions - 1]), parts))
          .toList();
    }
    code.assume(() -> rivals(world.box(), 1) <= rows && rivals(world.box(), 2) <= layers);
    Expr zero = code.constant(0);
    Expr dz = dimensions == 3 ? d.get(2) : zero;
    boolean layered = dimensions == 3 && wraps(2);
    List<Expr> best = List.of();
    for (int layer = 0; layer < layers; layer++) {
      Expr k = layered ? nearestWhole(dz.div(size(2)), layer) : zero;
      Expr z = layered ? dz.sub(k.mul(size(2))) : dz;
      Expr leanY = k.mul(uniform(Box::yz));
      for (int row = 0; row < rows; row++) {
        Expr j = wraps(1) ? nearestWhole(d.get(1).sub(leanY).div(size(1)), row) : zero;
        Expr y = d.get(1).sub(j.mul(size(1)).add(leanY));
        Expr leanX = j.mul(uniform(Box::xy)).add(k.mul(uniform(Box::xz)));
        Expr i = wraps(0) ? nearestWhole(d.get(0).sub(leanX).div(size(0)), 0) : zero;
        Expr x = d.get(0).sub(i.mul(size(0)).add(leanX));
        best = shorter(best, List.of(x, y, z, x.mul(x).add(y.mul(y).add(z.mul(z)))));
      }
    }
    return best.subList(0, dimensions);
  }

  /** Each is x, y, z and the squared length. The first may be empty, and wins a tie. */
  private static List<Expr> shorter(List<Expr> first, List<Expr> second) {
    if (first.isEmpty()) {
      return second;
    }
    Condition wins = second.getLast().lt(first.getLast());
    return IntStream.range(0, first.size())
        .mapToObj(i -> wins.select(second.get(i), first.get(i)))
        .toList();
  }

  /**
   * How many rows along y, or layers along z, can hold the nearest image. The n-th nearest, from 0,
   * adds at least ⌊n²/4⌋ squared sizes, and can save at most half the box along the earlier axes.
   */
  private static int rivals(Box box, int axis) {
    boolean shifted = axis == 1 ? box.xy() != 0 : box.xz() != 0 || box.yz() != 0;
    if (!shifted || !box.wraps(axis)) {
      return 1;
    }
    double saved = Math.hypot(box.size(0), axis == 2 ? box.size(1) : 0) / (2 * box.size(axis));
    int count = 2;
    while (count <= MOST_IMAGES && Math.floor(count * count / 4.0) < saved * saved) {
      count++;
    }
    return count;
  }

  private Expr nearestWhole(Expr value, int rank) {
    Expr nearest = code.value(Op.NEAREST, 0, code.termOf(value));
    int steps = rank % 2 == 1 ? (rank + 1) / 2 : -rank / 2;
    return rank == 0
        ? nearest
        : nearest.add(value.lt(nearest).select(code.constant(-steps), code.constant(steps)));
  }

  private boolean wraps(int axis) {
    boolean wraps = world.box().wraps(axis);
    code.assume(() -> world.box().wraps(axis) == wraps);
    return wraps;
  }
}
