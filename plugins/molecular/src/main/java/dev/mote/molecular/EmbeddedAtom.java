package dev.mote.molecular;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A metal or an alloy by the embedded-atom method of Daw and Baskes, from a file of tables. */
public final class EmbeddedAtom implements Behaviour {
  private static final Option<String> FILE =
      Option.text("file", "the path of a .eam, .eam.alloy or .eam.fs file");
  private static final Option<List<String>> ELEMENTS =
      Option.of(
              "elements",
              "array of strings",
              "the element of each type; by default the file's, in its order",
              EmbeddedAtom::names)
          .optional();

  private static List<String> names(String what, Object value) {
    if (value instanceof List<?> items
        && !items.isEmpty()
        && items.stream().allMatch(String.class::isInstance)) {
      return items.stream().map(String.class::cast).toList();
    }
    throw new MoteException(
        what + " must be an array with a name for each type, such as ['Cu', 'Ni']");
  }

  @Override
  public String name() {
    return "eam";
  }

  @Override
  public String help() {
    return "A metal or an alloy, from a file of embedded-atom tables in eV and Å.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(FILE, ELEMENTS);
  }

  @Override
  public Object apply(World world, Options options) {
    EamTables tables = EamReader.read(options.get(FILE));
    List<String> known = tables.elements().stream().map(EamTables.Element::name).toList();
    List<String> names = options.find(ELEMENTS).orElse(known);
    List<Integer> chosen = names.stream().map(name -> indexOf(name, known)).toList();
    if (names.stream().distinct().count() > known.size()) {
      throw new MoteException(
          "the file has one element, but elements names several: " + String.join(", ", names));
    }
    new EamStages(world, tables, chosen).define();
    if (options.find(ELEMENTS).isEmpty()) {
      warnOfOtherSpecies(world, known);
    }
    List<EamTables.Element> elements = chosen.stream().map(tables.elements()::get).toList();
    Map<String, Object> result = new LinkedHashMap<>();
    result.put("elements", names);
    result.put("masses", elements.stream().map(EamTables.Element::mass).toList());
    result.put("spacings", elements.stream().map(EamTables.Element::spacing).toList());
    result.put("range", tables.range());
    return result;
  }

  /** An element that its file does not name answers to any name. */
  private static int indexOf(String name, List<String> known) {
    if (known.getFirst().isEmpty()) {
      return 0;
    } else if (!known.contains(name)) {
      throw Names.unknown("element", name, known);
    }
    return known.indexOf(name);
  }

  /** A loaded file numbers its species as they appear, which need not be the potential's order. */
  private static void warnOfOtherSpecies(World world, List<String> known) {
    List<String> species = world.species();
    for (int type = 0; type < Math.min(species.size(), known.size()); type++) {
      String loaded = species.get(type);
      if (!loaded.isEmpty() && known.contains(loaded) && !loaded.equals(known.get(type))) {
        world.warn(
            "eam takes type "
                + type
                + " as "
                + known.get(type)
                + ", but it was loaded as "
                + loaded
                + "; give the types' order in the option 'elements'");
        return;
      }
    }
  }
}
