package dev.mote.script;

import java.util.List;

/**
 * How a global function is called.
 *
 * @param usage the call as the manual and errors show it, such as {@code step(n)}
 * @param least the fewest arguments that it takes
 * @param most the most arguments that it takes
 * @param options the keys of its options object
 */
record Signature(String usage, int least, int most, List<String> options) {
  /** For {@code most}, where a function suits {@code map} and {@code filter}, which pass extras. */
  static final int ANY = Integer.MAX_VALUE;

  Signature(String usage, int least, int most) {
    this(usage, least, most, List.of());
  }

  String name() {
    return usage.substring(0, usage.indexOf('('));
  }
}
