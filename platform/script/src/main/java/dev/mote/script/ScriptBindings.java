package dev.mote.script;

import dev.mote.api.Particle;
import dev.mote.script.lower.Bindings;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Tells the compiler which JavaScript values are mote's own, whatever a script calls them. */
final class ScriptBindings implements Bindings {
  @Override
  public @Nullable Intrinsic intrinsic(Value function) {
    if (!(Values.proxy(function) instanceof GlobalFunction global)) {
      return null;
    }
    return switch (global.name()) {
      case "random" -> Intrinsic.RANDOM;
      case "gaussian" -> Intrinsic.GAUSSIAN;
      case "outside" -> Intrinsic.OUTSIDE;
      case "unwrapped" -> Intrinsic.UNWRAPPED;
      case "distance" -> Intrinsic.DISTANCE;
      case "add" -> Intrinsic.ADD;
      case "particle" -> Intrinsic.PARTICLE;
      default -> null;
    };
  }

  @Override
  public @Nullable Particle handle(Value value) {
    return Values.proxy(value) instanceof ParticleHandle handle && !handle.isBorrowed()
        ? handle.particle()
        : null;
  }

  @Override
  public @Nullable LiveObject live(Value value) {
    return switch (Values.proxy(value)) {
      case ParamsObject params -> params.direct();
      case WorldObject world -> world.direct();
      case null, default -> null;
    };
  }

  @Override
  public String place(String sourceName, int line) {
    return new Places.Line(sourceName, line).place();
  }
}
