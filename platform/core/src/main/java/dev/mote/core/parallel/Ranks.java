package dev.mote.core.parallel;

/**
 * The processes that share one world, as MPI offers them. Every rank makes the same calls in the
 * same order, from one thread. Parts of an array lie end to end, in order of rank.
 */
public interface Ranks {
  /** This process's number, from 0. */
  int rank();

  int size();

  /** Replaces each element by its sum over the ranks. */
  void sum(long[] values);

  /** Replaces each element by its largest value on any rank. */
  void max(long[] values);

  /** Sends each rank its part, and receives a part from each. Bits pass unchanged. */
  void exchange(double[] sent, int[] sentLengths, double[] received, int[] receivedLengths);

  /**
   * Sends all ranks the same part, of length {@code lengths[rank()]}, and receives one from each.
   */
  void gather(double[] sent, double[] received, int[] lengths);
}
