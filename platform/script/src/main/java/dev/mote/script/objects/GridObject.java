package dev.mote.script.objects;

import dev.mote.api.Grid;
import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.Point;
import dev.mote.api.World;
import dev.mote.script.interop.Arguments;
import dev.mote.script.interop.EngineObject;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Prelude;
import dev.mote.script.interop.ScriptErrors;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** A grid as scripts see it. */
public final class GridObject extends EngineObject {
  private static final List<String> KEYS = List.of("name", "shape");

  private final Prelude prelude;
  private final World world;
  private final Grid grid;

  /** Whether changes are to be passed over, as when a file is applied again. */
  private final BooleanSupplier frozen;

  private final Map<String, ProxyExecutable> methods = new LinkedHashMap<>();

  /** {@code pictures} gives the path of a picture that a script names, or refuses to. */
  public GridObject(
      ScriptErrors errors,
      World world,
      Grid grid,
      BooleanSupplier frozen,
      Function<Value, Path> pictures) {
    super(errors);
    this.prelude = errors.prelude();
    this.world = world;
    this.grid = grid;
    this.frozen = frozen;
    offer("at", "point", call -> grid.at(point(call)));
    offer("sample", "point", call -> grid.sample(point(call)));
    offer(
        "gradient",
        "point",
        call -> prelude.array(DoubleStream.of(grid.gradient(point(call))).boxed().toList()));
    change(
        "add",
        "point, amount",
        call -> grid.add(point(call), JsValues.fieldValue("the amount", call.get(1))));
    change(
        "set",
        "point, value",
        call -> grid.set(point(call), JsValues.fieldValue("the value", call.get(1))));
    offer("values", "", _ -> prelude.float64Array(grid.values()));
    offer("total", "", _ -> grid.total());
    change("fill", "source", call -> fill(call.get(0), pictures));
  }

  private void offer(String name, String parameters, Function<Arguments, Object> body) {
    int count = parameters.isEmpty() ? 0 : parameters.split(",", -1).length;
    methods.put(name, method(grid.name() + "." + name + "(" + parameters + ")", count, body));
  }

  private void change(String name, String parameters, Consumer<Arguments> body) {
    offer(
        name,
        parameters,
        call -> {
          if (!frozen.getAsBoolean()) {
            body.accept(call);
          }
          return prelude.undefined();
        });
  }

  public Grid grid() {
    return grid;
  }

  private Point point(Arguments call) {
    return ParticleObject.place(world, call.get(0));
  }

  private void fill(Value source, Function<Value, Path> pictures) {
    if (source.isString()) {
      grid.fill(GridPicture.read(pictures.apply(source), grid.shape()));
    } else if (source.canExecute()) {
      double[] values = grid.values();
      Arrays.setAll(
          values,
          index -> {
            double[] at = Arrays.copyOf(grid.center(index), 3);
            return JsValues.fieldValue("the result of fill", source.execute(at[0], at[1], at[2]));
          });
      grid.fill(values);
    } else if (source.hasArrayElements()) {
      grid.fill(
          LongStream.range(0, source.getArraySize())
              .mapToDouble(
                  i -> JsValues.fieldValue("each element for fill", source.getArrayElement(i)))
              .toArray());
    } else if (source.isNumber() || source.isBoolean()) {
      grid.fill(JsValues.fieldValue("the value", source));
    } else {
      throw JsValues.refusal(
          "the argument of fill", "a number, an array, a function or the path of a PNG", source);
    }
  }

  @Override
  protected List<String> keys() {
    return KEYS;
  }

  @Override
  protected List<String> unlisted() {
    return List.copyOf(methods.keySet());
  }

  @Override
  protected boolean has(String key) {
    return KEYS.contains(key) || methods.containsKey(key);
  }

  @Override
  protected Object read(String key) {
    return switch (key) {
      case "name" -> grid.name();
      case "shape" -> prelude.array(IntStream.of(grid.shape()).boxed().toList());
      default -> Optional.ofNullable(methods.get(key)).orElseThrow(() -> unknown(key));
    };
  }

  @Override
  protected void write(String key, Value value) {
    throw has(key) ? new MoteException("a grid's " + key + " is read-only") : unknown(key);
  }

  private MoteException unknown(String key) {
    return Names.unknown("grid member", key, names());
  }

  @Override
  protected @Nullable String summary() {
    try {
      var _ = grid.shape();
      return null;
    } catch (MoteException _) {
      return "[Grid: gone]";
    }
  }

  @Override
  protected String noun() {
    return "a grid";
  }
}
