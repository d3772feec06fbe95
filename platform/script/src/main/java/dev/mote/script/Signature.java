package dev.mote.script;

import java.util.List;

/**
 * How a global function is called.
 *
 * @param usage the call as the manual and errors show it, such as {@code step(n)}
 * @param least the fewest arguments that it takes
 * @param most the most arguments that it takes
 * @param options the keys of its options object
 * @param callback whether it ignores the further arguments that {@code map} and the like pass
 */
record Signature(String usage, int least, int most, List<String> options, boolean callback) {
  /** For {@code most}, where there is no limit. */
  static final int ANY = Integer.MAX_VALUE;

  Signature(String usage, int least, int most, List<String> options) {
    this(usage, least, most, options, false);
  }

  Signature(String usage, int least, int most) {
    this(usage, least, most, List.of());
  }

  Signature asCallback() {
    return new Signature(usage, least, most, options, true);
  }

  String name() {
    return usage.substring(0, usage.indexOf('('));
  }
}
