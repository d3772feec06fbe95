package dev.mote.script.interop;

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
public record Signature(String usage, int least, int most, List<String> options, boolean callback) {
  /** For {@code most}, where there is no limit. */
  public static final int ANY = Integer.MAX_VALUE;

  public Signature(String usage, int least, int most, List<String> options) {
    this(usage, least, most, options, false);
  }

  public Signature(String usage, int least, int most, String... options) {
    this(usage, least, most, List.of(options));
  }

  public Signature asCallback() {
    return new Signature(usage, least, most, options, true);
  }

  public String name() {
    return usage.substring(0, usage.indexOf('('));
  }
}
