package dev.mote.app;

import dev.mote.core.parallel.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/** Threads that stand in for MPI's ranks, so that a split world is tested where MPI is missing. */
final class ThreadRanks implements Ranks {
  private final int rank;
  private final Object[] posted;
  private final Phaser barrier;

  private ThreadRanks(int rank, Object[] posted, Phaser barrier) {
    this.rank = rank;
    this.posted = posted;
    this.barrier = barrier;
  }

  /** Each rank's result, in order. */
  static <T> List<T> run(int size, Function<Ranks, T> work) {
    Object[] posted = new Object[size];
    Phaser barrier = new Phaser(size);
    List<CompletableFuture<T>> results =
        IntStream.range(0, size)
            .mapToObj(rank -> new ThreadRanks(rank, posted, barrier))
            .map(ranks ->
                CompletableFuture.supplyAsync(
                    () -> work.apply(ranks), Thread.ofPlatform().daemon()::start))
            .toList();
    return results.stream().map(CompletableFuture::join).toList();
  }

  private void post(Object own, Consumer<Object[]> read) {
    posted[rank] = own;
    await();
    read.accept(posted);
    await();
  }

  private void await() {
    try {
      barrier.awaitAdvanceInterruptibly(barrier.arrive(), 30, TimeUnit.SECONDS);
    } catch (InterruptedException | TimeoutException stuck) {
      throw new AssertionError("rank " + rank + " waits in vain", stuck);
    }
  }

  private void reduce(long[] values, LongBinaryOperator operator) {
    post(
        values.clone(),
        all ->
            Arrays.setAll(
                values,
                i ->
                    Arrays.stream(all)
                        .mapToLong(one -> ((long[]) one)[i])
                        .reduce(operator)
                        .orElseThrow()));
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return posted.length;
  }

  @Override
  public void sum(long[] values) {
    reduce(values, Long::sum);
  }

  @Override
  public void max(long[] values) {
    reduce(values, Math::max);
  }

  @Override
  public void exchange(double[] sent, int[] sentLengths, double[] received, int[] receivedLengths) {
    double[][] parts = new double[size()][];
    for (int other = 0, at = 0; other < size(); at += sentLengths[other++]) {
      parts[other] = Arrays.copyOfRange(sent, at, at + sentLengths[other]);
    }
    deliver(parts, received, receivedLengths);
  }

  @Override
  public void gather(double[] sent, double[] received, int[] lengths) {
    double[][] parts = new double[size()][];
    Arrays.fill(parts, Arrays.copyOf(sent, lengths[rank]));
    deliver(parts, received, lengths);
  }

  private void deliver(double[][] parts, double[] received, int[] lengths) {
    post(
        parts,
        all -> {
          for (int other = 0, at = 0; other < size(); at += lengths[other++]) {
            double[] part = ((double[][]) all[other])[rank];
            if (part.length != lengths[other]) {
              throw new AssertionError("rank " + other + " sent another length than was expected");
            }
            System.arraycopy(part, 0, received, at, part.length);
          }
        });
  }
}
