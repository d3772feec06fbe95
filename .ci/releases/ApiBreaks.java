import static japicmp.model.JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lists what japicmp finds broken between two folders of jars, the release's and today's. Its
 * command line cannot allow new methods in some interfaces while it still checks their old ones.
 */
public final class ApiBreaks {
  private static final String PROMISED = "dev.mote.api;dev.mote.core.Mote";

  /** Users only receive these interfaces from an engine, so they may gain abstract methods. */
  private static final Set<String> ONLY_MOTE_IMPLEMENTS =
      Set.of(
          "Engine", "Parameters", "Records", "Team", "plugin.Extensions",
          "World", "ExpressionStages", "Links", "Queries",
          "Particle", "Link", "Obstacle", "Stage", "Visit", "Columns", "Motion",
          "expr.Code", "expr.Expr", "expr.Condition", "expr.ParticleExpr", "expr.LinkExpr");

  public static void main(String[] folders) {
    Options options = Options.newDefault();
    options.addIncludeFromArgument(Optional.of(PROMISED), false);
    List<JApiClass> types =
        new JarArchiveComparator(JarArchiveComparatorOptions.of(options))
            .compare(jars(folders[0]), jars(folders[1]));
    for (String name : List.of("dev.mote.core.Mote", "dev.mote.api.plugin.Behaviour")) {
      if (types.stream().noneMatch(type -> type.getFullyQualifiedName().equals(name))) {
        throw new IllegalStateException(name + " was not compared");
      }
    }
    List<String> breaks = types.stream().flatMap(ApiBreaks::breaks).toList();
    breaks.forEach(System.out::println);
    System.out.println("breaks in " + types.size() + " types: " + breaks.size());
    System.exit(breaks.isEmpty() ? 0 : 1);
  }

  private static List<JApiCmpArchive> jars(String folder) {
    return Stream.of(new File(folder).listFiles((_, name) -> name.endsWith(".jar")))
        .map(jar -> new JApiCmpArchive(jar, "n.a."))
        .toList();
  }

  private static Stream<String> breaks(JApiClass type) {
    return Stream.of(
            breaks(type, "", type),
            breaks(type, " (superclass)", type.getSuperclass()),
            type.getInterfaces().stream()
                .flatMap(each -> breaks(type, " as " + each.getFullyQualifiedName(), each)),
            type.getFields().stream().flatMap(each -> breaks(type, "." + each.getName(), each)),
            type.getConstructors().stream().flatMap(each -> breaks(type, ".new()", each)),
            type.getMethods().stream()
                .flatMap(
                    method ->
                        Stream.of(List.of(method, method.getReturnType()), method.getParameters())
                            .flatMap(List::stream)
                            .flatMap(part -> breaks(type, "." + method.getName() + "()", part))))
        .flatMap(lines -> lines);
  }

  private static Stream<String> breaks(JApiClass type, String member, JApiCompatibility part) {
    return part.getCompatibilityChanges().stream()
        .filter(change -> !(change.isBinaryCompatible() && change.isSourceCompatible()))
        .filter(change -> !isAllowed(type, change))
        .map(change -> type.getFullyQualifiedName() + member + ": " + change.getType());
  }

  private static boolean isAllowed(JApiClass type, JApiCompatibilityChange change) {
    return ONLY_MOTE_IMPLEMENTS.contains(type.getFullyQualifiedName().replace("dev.mote.api.", ""))
        && Set.of(METHOD_ADDED_TO_INTERFACE, METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE)
            .contains(change.getType());
  }
}
