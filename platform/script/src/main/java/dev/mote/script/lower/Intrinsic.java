package dev.mote.script.lower;

import dev.mote.script.lower.symbolic.Symbolic;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The globals that compile to operations of the kernel. A new one is added here alone. */
public enum Intrinsic {
  RANDOM("random", 0),
  MATH_RANDOM("Math.random", Integer.MAX_VALUE),
  GAUSSIAN("gaussian", 0),
  OUTSIDE("outside", 1),
  UNWRAPPED("unwrapped", 1),
  DISTANCE("distance", 2),
  ADD("add", 1),
  PARTICLE("particle", 1),
  GIVE("give", 3),
  GRID("grid", 2),
  NEAR("near", 2),
  NEAREST("nearest", 2),
  RAYCAST("raycast", 3),
  OFFSET("offset", 2),
  VISIBLE("visible", 2);

  private final String global;
  final int mostArguments;

  Intrinsic(String global, int mostArguments) {
    this.global = global;
    this.mostArguments = mostArguments;
  }

  /** The one for the global that mote registered by this name, or null if that does not compile. */
  public static @Nullable Intrinsic of(String global) {
    return Stream.of(values()).filter(one -> one.global.equals(global)).findAny().orElse(null);
  }

  Symbolic call(Translation translation, List<Symbolic> arguments) {
    if (translation.subject.setsUp() && this != RANDOM && this != MATH_RANDOM && this != GAUSSIAN) {
      throw translation.refuse("it calls " + global);
    }
    ControlFlow flow = translation.flow;
    ParticleTranslator particles = translation.particles;
    Symbolic first = CallTranslator.argument(arguments, 0);
    Symbolic second = CallTranslator.argument(arguments, 1);
    Symbolic third = CallTranslator.argument(arguments, 2);
    QueryTranslator queries = translation.queries;
    return switch (this) {
      case GIVE -> flow.each(first, second, (other, field) -> particles.give(other, field, third));
      case GRID ->
          flow.each(
              first, second, (name, options) -> GridTranslator.named(translation, name, options));
      case NEAR -> queries.near(first, second);
      case NEAREST -> queries.nearest(first, second);
      case RAYCAST -> queries.raycast(first, second, third);
      case OFFSET -> queries.offset(first, second);
      case VISIBLE -> queries.visible(first, second);
      case RANDOM, MATH_RANDOM -> particles.draw(translation.code::random);
      case GAUSSIAN -> particles.draw(translation.code::gaussian);
      case OUTSIDE -> flow.each(first, one -> particles.outside(particles.body(one, global)));
      case UNWRAPPED -> flow.each(first, one -> particles.unwrapped(particles.body(one, global)));
      case DISTANCE -> flow.each(first, second, particles::distance);
      case ADD -> flow.each(first, one -> particles.add(one, arguments.size()));
      case PARTICLE ->
          particles.find(translation.operators.requireNumber(first, "an id is a number"));
    };
  }
}
