package dev.mote.app.repl.editing;

import java.util.List;
import java.util.Map;

/** The names that a session knows at this moment. */
public interface CompletionNames {
  /** The members of the value at a dotted path, or the globals for "". Empty if there is none. */
  List<String> members(String path);

  /** The keys of each global's options object. */
  Map<String, List<String>> optionKeys();

  List<String> fields();

  List<String> parameters();

  List<String> stages();

  /** The commands, without their colon. */
  List<String> commands();

  List<String> behaviours();

  /** The option keys of one behaviour. Empty if there is no such behaviour. */
  List<String> behaviourOptions(String behaviour);

  /** The integrators that plugins add. */
  List<String> integrators();

  /** The plugins' ids. */
  List<String> plugins();
}
