package dev.mote.api;

import java.util.Map;

/** An engine's named time series. They outlive its worlds, and no failure rolls them back. */
public interface Records {
  /** Adds a point at the present step. */
  void record(String name, double value);

  /** The last value of each series, in order of first appearance. */
  Map<String, Double> last();
}
