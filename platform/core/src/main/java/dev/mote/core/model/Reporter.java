package dev.mote.core.model;

import dev.mote.api.Field;
import dev.mote.kernel.call.Output;

/**
 * Takes the changes that a called-back function makes through the world, which wait until its stage
 * ends.
 */
public interface Reporter {
  void reduce(Output.Reduce output, int index, double value);

  void give(long id, Field field, double amount);
}
