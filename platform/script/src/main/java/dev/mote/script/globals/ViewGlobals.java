package dev.mote.script.globals;

import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.api.view.View;
import dev.mote.script.interop.Arguments;
import dev.mote.script.interop.CallOptions;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Signature;
import dev.mote.script.session.ScriptSession;
import java.util.List;
import java.util.stream.DoubleStream;

/** The global that says how the world is drawn. */
record ViewGlobals(ScriptSession session) {
  private static final List<String> KEYS =
      List.of("color range cells radii zoom center azimuth elevation width rate".split(" ", -1));

  void register(Globals globals) {
    globals.procedure(new Signature("view({ color, ... })", 0, 1, KEYS), this::view);
  }

  /** Options that are left out keep their values. */
  private void view(Arguments call) {
    World world = session.world();
    CallOptions options = call.options(0);
    View old =
        options.find("color", JsValues::text).map(world.view()::withColor).orElse(world.view());
    world.setView(
        new View(
            old.color(),
            numbers(options, "range", old.range()),
            options.find("cells", JsValues::flag).orElse(old.cells()),
            options.find("radii", JsValues::flag).orElse(old.radii()),
            options.number("zoom").orElse(old.zoom()),
            numbers(options, "center", old.center()),
            options.number("azimuth").orElse(old.azimuth()),
            options.number("elevation").orElse(old.elevation()),
            width(options.number("width").orElse(old.width())),
            options.number("rate").orElse(old.rate())));
  }

  private static int width(double pixels) {
    return (int) Math.min(Integer.MAX_VALUE, Require.count("width", pixels));
  }

  private static List<Double> numbers(CallOptions options, String key, List<Double> otherwise) {
    return options
        .find(key)
        .map(value -> DoubleStream.of(JsValues.numbers(key, value)).boxed().toList())
        .orElse(otherwise);
  }
}
