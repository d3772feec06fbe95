package dev.mote.core;

import dev.mote.api.Records;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The recorded time series. */
final class Series implements Records {
  private final Map<String, Double> last = new LinkedHashMap<>();

  @Override
  public synchronized void record(String name, double value) {
    last.put(name, value);
  }

  @Override
  public synchronized Map<String, Double> last() {
    return Collections.unmodifiableMap(new LinkedHashMap<>(last));
  }
}
