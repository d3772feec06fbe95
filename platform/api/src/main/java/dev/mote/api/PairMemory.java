package dev.mote.api;

import java.util.List;

/** The numbers that p keeps about q, as a {@link Callback} sees them. Unknown names are refused. */
public interface PairMemory {
  List<String> names();

  double get(String name);

  void set(String name, double value);
}
