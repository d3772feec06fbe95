package dev.mote.api;

import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;

/**
 * An engine's named time series. They outlive its worlds. A step that fails keeps its points, and
 * one that is interrupted does not.
 */
public interface Records {
  /** One point of a series. */
  record Sample(long step, double value) {}

  /** Adds a point at the present step. */
  void record(String name, double value);

  /** Tells a listener of each later point, as it is recorded. */
  void listen(ObjDoubleConsumer<String> listener);

  /** The last value of each series, in order of first appearance. */
  Map<String, Double> last();

  /**
   * The points of a series. A long one is thinned evenly to about two thousand; the last is kept.
   */
  List<Sample> history(String name);
}
