package dev.mote.app.repl;

import dev.mote.api.Interruption;
import dev.mote.api.MoteException;
import dev.mote.app.live.ScriptEnvironment;
import dev.mote.app.live.Simulation;
import dev.mote.script.host.SessionSnapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The session as it was before each of its last changes. It copies the world when an entry or a run
 * begins, and never in a step. Only the simulation thread may use it.
 */
final class UndoHistory implements Simulation.Listener {
  private static final int MOST_CHANGES = 100;
  private static final int LONGEST_LABEL = 60;
  private static final long MEGABYTE = 1 << 20;
  private static final long BUDGET = Math.min(256 * MEGABYTE, Runtime.getRuntime().maxMemory() / 8);
  private static final String NOTHING = "there is nothing to undo";

  /** An entry that changed nothing, but declared some variables. */
  private record Declaration(String entry, List<String> names) {}

  /** The session before a change. */
  private static final class Change {
    final String label;
    final ScriptEnvironment env;
    final SessionSnapshot before;
    final Runnable restoreEntries;

    /** The entries after it that need not go with it. */
    final List<Declaration> declarations = new ArrayList<>();

    /** For a reset: the memory of the whole session that is kept for it. */
    long sessionBytes;

    /** Whether it was followed by entries for which there was no room. */
    boolean hidesLater;

    Change(String label, ScriptEnvironment env, SessionSnapshot before, Runnable restoreEntries) {
      this.label = label;
      this.env = env;
      this.before = before;
      this.restoreEntries = restoreEntries;
    }

    boolean isReset() {
      return sessionBytes > 0;
    }
  }

  private final Simulation simulation;
  private final SessionRecorder recorder;
  private final ReplConsole console;
  private final Deque<Change> changes = new ArrayDeque<>();
  private String whyNoMore = NOTHING;
  private boolean tooLarge;
  private boolean warned;

  UndoHistory(Simulation simulation, SessionRecorder recorder, ReplConsole console) {
    this.simulation = simulation;
    this.recorder = recorder;
    this.console = console;
  }

  /** Runs an entry or a command, and remembers it if it changes anything, even if it then fails. */
  void track(ScriptEnvironment env, String entry, Runnable work) {
    Change change = begin(env, "'" + shortened(entry) + "'");
    boolean succeeded = false;
    try {
      work.run();
      succeeded = true;
    } finally {
      if (change != null && hasChanged(change)) {
        add(change);
      } else if (change != null && succeeded) {
        noteDeclaration(new Declaration(entry, change.before.newNames()));
      }
    }
  }

  private void noteDeclaration(Declaration declaration) {
    if (!declaration.names().isEmpty() && !changes.isEmpty()) {
      changes.getLast().declarations.add(declaration);
    }
  }

  @Override
  public void willStep(ScriptEnvironment env) {
    Change change = begin(env, "the steps after step " + env.world().stepNumber());
    if (change != null) {
      add(change);
    }
  }

  /**
   * Empties the session, and keeps the old one if that fits. A reset must be able to free memory.
   */
  void reset(ScriptEnvironment env) {
    while (changes.stream().anyMatch(Change::isReset)) {
      dropOldest();
      whyNoMore = ":undo goes back past one :reset only";
    }
    System.gc();
    long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    Change change = used < BUDGET ? begin(env, "':reset'") : null;
    if (change == null) {
      forget(tooLarge("the session before :reset was"));
      simulation.renew();
    } else {
      change.sessionBytes = Math.max(1, used - bytes());
      simulation.setAside();
      add(change);
    }
    recorder.clear();
  }

  private @Nullable Change begin(ScriptEnvironment env, String label) {
    warned = false;
    Optional<SessionSnapshot> before;
    try {
      before = env.evaluator().snapshot(BUDGET);
    } catch (Interruption interruption) {
      throw interruption;
    } catch (MoteException _) {
      // The heap is full, and the entry may be the one that frees it.
      before = Optional.empty();
    }
    if (before.isEmpty() && !tooLarge) {
      console.note(tooLarge("the world is"));
    }
    tooLarge = before.isEmpty();
    if (tooLarge && changes.isEmpty()) {
      whyNoMore = tooLarge("the world is");
    } else if (tooLarge) {
      changes.getLast().hidesLater = true;
    }
    return before.map(snapshot -> new Change(label, env, snapshot, recorder.mark())).orElse(null);
  }

  private static String tooLarge(String subject) {
    return subject + " too large for :undo, which keeps at most " + BUDGET / MEGABYTE + " MB";
  }

  private static boolean hasChanged(Change change) {
    try {
      // A command's new variables are a change, or undoing an earlier one would silently drop them.
      return change.isReset()
          || !change.before.isCurrent()
          || (change.label.startsWith("':") && !change.before.newNames().isEmpty());
    } catch (MoteException _) {
      return true;
    }
  }

  private void add(Change change) {
    changes.addLast(change);
    while (changes.size() > MOST_CHANGES || bytes() > BUDGET) {
      dropOldest();
      whyNoMore =
          changes.isEmpty()
              ? tooLarge("the world was")
              : "earlier changes are forgotten: :undo keeps at most %d, in %d MB"
                  .formatted(MOST_CHANGES, BUDGET / MEGABYTE);
    }
  }

  private long bytes() {
    return changes.stream().mapToLong(change -> change.before.bytes() + change.sessionBytes).sum();
  }

  private void dropOldest() {
    Change oldest = changes.removeFirst();
    if (oldest.isReset()) {
      oldest.env.close();
    }
  }

  /** Lets go of all changes. The reason is what a later undo says. */
  void forget(String reason) {
    while (!changes.isEmpty()) {
      dropOldest();
    }
    whyNoMore = reason;
  }

  /** Pauses, takes back the last change, and returns its label. */
  String undo() {
    // A run may have ended before its first step.
    while (!changes.isEmpty() && !changes.getLast().hidesLater && !hasChanged(changes.getLast())) {
      changes.removeLast().declarations.forEach(this::noteDeclaration);
    }
    if (changes.isEmpty()) {
      throw new MoteException(whyNoMore);
    }
    Change change = changes.getLast();
    if (change.hidesLater && !warned) {
      warned = true;
      throw new MoteException(
          tooLarge("the world has been")
              + ". Another :undo takes back "
              + change.label
              + " and everything since");
    }
    warned = false;
    changes.removeLast();
    simulation.resume(change.env);
    restore(change);
    List<String> leftOut = change.before.leftOut();
    if (!leftOut.isEmpty()) {
      console.warn("too large for :undo, and left unchanged: " + String.join(", ", leftOut));
    }
    return change.label;
  }

  private void restore(Change change) {
    Set<String> gone = new HashSet<>(change.before.newNames());
    Set<String> keptNames = new HashSet<>();
    List<Declaration> kept = new ArrayList<>();
    for (Declaration later : change.isReset() ? List.<Declaration>of() : change.declarations) {
      Set<String> words = new HashSet<>(List.of(later.entry().split("[^\\p{L}\\p{N}_$]+", -1)));
      later.names().forEach(words::remove);
      if (Collections.disjoint(words, gone)) {
        later.names().forEach(gone::remove);
        keptNames.addAll(later.names());
        kept.add(later);
      }
    }
    change.before.restore(keptNames);
    change.restoreEntries.run();
    for (Declaration later : kept) {
      recorder.add(later.entry());
      noteDeclaration(later);
    }
  }

  private static String shortened(String entry) {
    String line = entry.strip().replaceAll("\\s+", " ");
    return line.length() > LONGEST_LABEL ? line.substring(0, LONGEST_LABEL) + "..." : line;
  }
}
