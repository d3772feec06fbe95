package dev.mote.core.parallel;

import dev.mote.kernel.call.Accumulator;
import dev.mote.kernel.call.EmittedRows;
import dev.mote.kernel.call.Output;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The collective operations of the processes that share a world. All must make the same calls in
 * the same order, so a decision to make one must not depend on what one process holds: ask {@link
 * #any} of such a condition. With one process they cost nothing.
 */
public interface Communicator {
  /** What the other processes do when the first one {@link #ask}s. */
  @FunctionalInterface
  interface Service {
    void serve(int request, long first, long second);
  }

  /** How an object travels between processes, as a fixed number of doubles. */
  record Codec<T>(Function<T, double[]> write, Function<DoubleBuffer, T> read) {}

  int rank();

  int size();

  long max(long value);

  /** The largest of some values, none of which is negative. */
  default double max(double value) {
    // Such doubles order as their bits do.
    return Double.longBitsToDouble(max(Double.doubleToRawLongBits(value)));
  }

  default boolean any(boolean holds) {
    return max(holds ? 1L : 0L) > 0;
  }

  /** Replaces each element by its sum over the processes. */
  void sum(long[] values);

  /** The first process's value. */
  double broadcast(double value);

  /** All processes' values, end to end. */
  double[] gather(double[] values, int length);

  <T> List<T> gather(List<T> own, Codec<T> codec);

  /** All processes' rows of some types. Those of other types may be left out. */
  EmittedRows gather(EmittedRows own, List<Output> types);

  /** Adds the other processes' values to an accumulator. */
  void combine(Accumulator own);

  /** Merges ascending sequences, each of which ends with null. */
  <T extends Comparable<T>> Supplier<@Nullable T> merge(Supplier<@Nullable T> own, Codec<T> codec);

  /** Returns once all processes have come this far, and throws if one has failed. */
  void barrier();

  /** Runs work whose last act is collective. If it fails on any process, all throw one error. */
  void guard(Runnable work);

  /** The same for any work. */
  default void together(Runnable work) {
    guard(() -> {
      work.run();
      barrier();
    });
  }

  /** Runs work on the first process, while the others serve what it asks. */
  void lead(Runnable work, Service service);

  boolean isLeading();

  /** Does collective work. If this process is leading, it first has the others join in. */
  <T extends @Nullable Object> T ask(int request, long first, long second, Supplier<T> work);

  /**
   * Says whether each process is now calling back for its own particles, and so can do nothing
   * collective.
   */
  void setApart(boolean apart);

  /** Throws if there are several processes, for something that only one can do. */
  void refuseIfSeveral(String what, String cause, @Nullable String place);

  /** Runs a check that only several processes need. */
  void checkIfSeveral(Runnable check);
}
