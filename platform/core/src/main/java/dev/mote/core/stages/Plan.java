package dev.mote.core.stages;

import java.util.List;

/**
 * All stages in order, and the enabled ones split by phase. It never changes.
 *
 * @param forceSerials tells these forces from others, without keeping their code alive
 * @param usesLinks whether an enabled stage runs over links, or excludes linked pairs
 */
public record Plan(
    List<Entry> entries,
    List<DefinedStage> actions,
    List<DefinedStage> forces,
    List<Long> forceSerials,
    boolean usesLinks) {
  public record Entry(DefinedStage stage, boolean enabled) {}

  static final Plan EMPTY = of(List.of());

  static Plan of(List<Entry> entries) {
    List<DefinedStage> forces = enabled(entries, DefinedStage.Phase.FORCE);
    return new Plan(
        List.copyOf(entries),
        enabled(entries, DefinedStage.Phase.ACTION),
        forces,
        forces.stream().map(stage -> stage.serial).toList(),
        entries.stream()
            .filter(Entry::enabled)
            .map(entry -> entry.stage().spec)
            .anyMatch(spec -> spec.links() != null || spec.exclude() != null));
  }

  private static List<DefinedStage> enabled(List<Entry> entries, DefinedStage.Phase phase) {
    return entries.stream()
        .filter(Entry::enabled)
        .map(Entry::stage)
        .filter(stage -> stage.definition.phase() == phase)
        .toList();
  }

  List<String> names() {
    return entries.stream().map(entry -> entry.stage().name()).toList();
  }
}
