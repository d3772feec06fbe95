package dev.mote.core.integrators;

import dev.mote.api.Integrator;
import dev.mote.api.Names;
import dev.mote.api.plugin.Extensions;
import java.util.ArrayList;
import java.util.List;

/** The integrators, by name. */
public final class Integrators {
  public static final List<String> BUILT_IN = List.of("euler", "heun", "verlet");

  private Integrators() {}

  /** A plugin's, or a new built-in one. An unknown name is refused, with the nearest one. */
  public static Integrator named(String name, Extensions extensions) {
    List<Integrator> all = new ArrayList<>(List.of(new Euler(), new Heun(), new Verlet()));
    all.addAll(extensions.list(Integrator.class));
    return all.stream()
        .filter(integrator -> integrator.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> Names.unknown("integrator", name, all.stream().map(Integrator::name).toList()));
  }
}
