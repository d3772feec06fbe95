package dev.mote.core.integrators;

import dev.mote.api.Integrator;
import dev.mote.api.Names;
import java.util.List;

/** The integrators, by name. */
public final class Integrators {
  private Integrators() {}

  /** A new one, for one world. An unknown name is refused, with the nearest one. */
  public static Integrator named(String name) {
    return switch (name) {
      case "euler" -> new Euler();
      case "verlet" -> new Verlet();
      case "heun" -> new Heun();
      default -> throw Names.unknown("integrator", name, List.of("euler", "heun", "verlet"));
    };
  }
}
