package dev.mote.api;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** Particles outside any world, as plain columns by name. The arrays are shared, not copied. */
public final class Frame {
  private final Map<String, double[]> columns;
  private final Optional<Box> box;
  private final OptionalLong step;
  private final OptionalDouble time;

  private Frame(
      Map<String, double[]> columns, Optional<Box> box, OptionalLong step, OptionalDouble time) {
    this.columns = columns;
    this.box = box;
    this.step = step;
    this.time = time;
  }

  /**
   * Takes an array for each field, all of one length. Those that a world lacks become its fields in
   * the map's order. The names of the {@link Field#image}s carry image flags.
   */
  public static Frame of(Map<String, double[]> columns) {
    Frame frame =
        new Frame(
            Collections.unmodifiableMap(new LinkedHashMap<>(columns)),
            Optional.empty(),
            OptionalLong.empty(),
            OptionalDouble.empty());
    frame.columns.forEach((name, values) -> {
      if (values.length != frame.count()) {
        throw new MoteException(
            "the column '" + name + "' has " + values.length + " values, not " + frame.count());
      }
    });
    return frame;
  }

  public Frame withBox(Box box) {
    return new Frame(columns, Optional.of(box), step, time);
  }

  public Frame withStep(long step) {
    return new Frame(columns, box, OptionalLong.of(step), time);
  }

  public Frame withTime(double time) {
    return new Frame(columns, box, step, OptionalDouble.of(time));
  }

  /** The number of particles. */
  public int count() {
    return columns.isEmpty() ? 0 : columns.values().iterator().next().length;
  }

  public Map<String, double[]> columns() {
    return columns;
  }

  public Optional<Box> box() {
    return box;
  }

  public OptionalLong step() {
    return step;
  }

  public OptionalDouble time() {
    return time;
  }
}
