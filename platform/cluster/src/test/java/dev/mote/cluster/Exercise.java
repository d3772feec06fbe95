package dev.mote.cluster;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.stream.IntStream;

/** What each rank does in {@link MpiTest}. The argument is the length of the large message. */
final class Exercise {
  /** A signalling NaN, which arithmetic on the way would change. */
  private static final long ODD_BITS = 0x7ff0000000000001L;

  private Exercise() {}

  public static void main(String[] arguments) {
    try (Mpi mpi = Mpi.start()) {
      int rank = mpi.rank();
      long[] sums = {rank, 1L << 40};
      long[] largest = {rank, -1 - rank};
      mpi.sum(sums);
      mpi.max(largest);
      int[] lengths = IntStream.range(0, mpi.size()).toArray();
      double[] gathered = new double[IntStream.of(lengths).sum()];
      mpi.gather(new double[] {rank, 10 * rank}, gathered, lengths);
      long[] faults = {passOn(mpi, Integer.parseInt(arguments[0]))};
      Traffic traffic = mpi.traffic();
      mpi.sum(faults);
      long allocated = allocatedByEachRound(mpi);
      if (rank == 0) {
        System.out.println(mpi.version());
        System.out.println(Arrays.toString(sums) + Arrays.toString(largest));
        System.out.println(Arrays.toString(gathered));
        System.out.println(traffic);
        System.out.println(faults[0] + " faults, " + allocated + " bytes a round");
      }
    }
  }

  /** Sends a message to the next rank, and counts the wrong words in that from the one before. */
  private static long passOn(Mpi mpi, int length) {
    int before = (mpi.rank() + mpi.size() - 1) % mpi.size();
    int[] sentLengths = new int[mpi.size()];
    int[] receivedLengths = new int[mpi.size()];
    sentLengths[(mpi.rank() + 1) % mpi.size()] = length;
    receivedLengths[before] = length;
    double[] words = new double[length];
    Arrays.setAll(words, i -> Double.longBitsToDouble(ODD_BITS + i + mpi.rank()));
    mpi.exchange(words, sentLengths, words, receivedLengths);
    return IntStream.range(0, length)
        .filter(i -> Double.doubleToRawLongBits(words[i]) != ODD_BITS + i + before)
        .count();
  }

  /** The least of several batches, since the first ones link and compile. */
  private static long allocatedByEachRound(Mpi mpi) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    int[] ones = IntStream.generate(() -> 1).limit(mpi.size()).toArray();
    double[] words = new double[mpi.size()];
    long[] value = new long[1];
    long least = Long.MAX_VALUE;
    for (int batch = 0; batch < 4; batch++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int round = 0; round < 100; round++) {
        mpi.max(value);
        mpi.exchange(words, ones, words, ones);
        mpi.gather(words, words, ones);
      }
      least = Math.min(least, (threads.getCurrentThreadAllocatedBytes() - before) / 100);
    }
    return least;
  }
}
