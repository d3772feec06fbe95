package dev.mote.api.plugin;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options that one {@code use} of a behaviour gave, already checked. */
public final class Options {
  private final String behaviour;
  private final Map<String, Object> given;

  /** Refuses an unknown option, a missing one, and a value of the wrong type. */
  public Options(Behaviour behaviour, Map<String, ?> given) {
    this.behaviour = behaviour.name();
    this.given = Map.copyOf(given);
    List<String> known = behaviour.options().stream().map(Option::name).toList();
    for (String name : given.keySet()) {
      if (!known.contains(name)) {
        throw Names.unknown(this.behaviour + " option", name, known);
      }
    }
    for (Option<?> option : behaviour.options()) {
      if (find(option).isEmpty() && option.required()) {
        throw missing(option);
      }
    }
  }

  /** The value given, or else the default. */
  public <T> T get(Option<T> option) {
    return find(option).orElseThrow(() -> missing(option));
  }

  /** The value given, or else the default if there is one. */
  public <T> Optional<T> find(Option<T> option) {
    return Optional.ofNullable(given.getOrDefault(option.name(), option.fallback()))
        .map(option::read);
  }

  private MoteException missing(Option<?> option) {
    return new MoteException(
        behaviour + " needs the option '" + option.name() + "': " + option.help());
  }
}
