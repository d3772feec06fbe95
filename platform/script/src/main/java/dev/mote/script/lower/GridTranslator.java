package dev.mote.script.lower;

import dev.mote.api.Grid;
import dev.mote.api.World;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.PointExpr;
import dev.mote.script.lower.symbolic.Deferred;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Builtin;
import dev.mote.script.lower.symbolic.Symbolic.Method;
import dev.mote.script.lower.symbolic.Symbolic.Nothing;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.Symbolic.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Translates the use of one grid. */
record GridTranslator(Translation translation, Grid grid) implements Builtin.Members {
  static Symbolic of(Translation translation, Grid grid) {
    if (!translation.code.world().grids().contains(grid)) {
      translation.code.assume(() -> !translation.code.world().grids().contains(grid));
      throw translation.flow.fail("the grid '" + grid.name() + "' is gone");
    }
    return new Builtin(new GridTranslator(translation, grid), null);
  }

  /** The global {@code grid}. */
  static Symbolic named(Translation translation, Symbolic name, Symbolic options) {
    if (!(name instanceof Text(String text)) || !(options instanceof Nothing)) {
      throw translation.flow.fail("grid takes just a name here");
    }
    World world = translation.code.world();
    Supplier<Optional<Grid>> find =
        () -> world.grids().stream().filter(grid -> grid.name().equals(text)).findAny();
    Optional<Grid> found = find.get();
    translation.code.assume(() -> find.get().equals(found));
    return of(
        translation, found.orElseThrow(() -> translation.flow.fail("unknown grid '" + text + "'")));
  }

  @Override
  public Symbolic get(Builtin self, Symbolic key, String name) {
    return switch (translation.operators.toText(key)) {
      case "name" -> new Text(grid.name());
      case "shape" -> shape();
      case "total" -> new Method(0, (_, _) -> total());
      case "at" -> read(point -> translation.particles.result(() -> grid.at(point.get()), point));
      case "sample" ->
          read(point -> translation.particles.result(() -> grid.sample(point.get()), point));
      case "gradient" -> read(this::gradient);
      case "add" -> change(grid::add);
      case "set" -> change(grid::set);
      default -> throw translation.refuse("it uses " + name);
    };
  }

  private Symbolic shape() {
    int[] shape = grid.shape();
    Code code = translation.code;
    code.assume(() -> code.world().grids().contains(grid) && Arrays.equals(grid.shape(), shape));
    return translation.members.array(
        IntStream.of(shape).mapToObj(translation.math::number).toList());
  }

  private Num total() {
    Code code = translation.code;
    code.assume(() -> code.world().grids().contains(grid));
    return code.takesTurns()
        ? translation.particles.result(() -> code.call(_ -> grid.total()))
        : translation.math.uniform(grid::total);
  }

  private Symbolic gradient(Deferred<PointExpr> point) {
    int axes = translation.code.world().dimensions();
    return translation.members.array(
        translation.particles.results(axes, () -> grid.gradient(point.get()), point));
  }

  private Method read(Function<Deferred<PointExpr>, Symbolic> reading) {
    return new Method(1, (_, arguments) -> reading.apply(point(arguments)));
  }

  private Method change(BiConsumer<PointExpr, Expr> change) {
    return new Method(
        2,
        (_, arguments) -> {
          if (translation.code.takesTurns() && translation.queries.isFiltering()) {
            throw translation.flow.fail("where changes a grid");
          }
          Deferred<PointExpr> point = point(arguments);
          Deferred<Expr> value =
              translation
                  .particles
                  .stored(CallTranslator.argument(arguments, 1), "a grid's value")
                  .expr();
          translation.particles.effect(() -> change.accept(point.get(), value.get()), point, value);
          return Nothing.UNDEFINED;
        });
  }

  private Deferred<PointExpr> point(List<Symbolic> arguments) {
    return translation.particles.place(CallTranslator.argument(arguments, 0), false);
  }
}
