package dev.mote.cluster;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.mote.cluster.Library.Constant;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * MPI's collectives on 64-bit words at native addresses. The blocking ones spin until they are
 * done, and so starve a rank that shares their core; these start the non-blocking ones, and wait
 * more politely.
 */
final class Collectives {
  private static final long SPIN_NANOS = 20_000;

  /** After this long a nap costs little beside the wait, and frees the core for the JIT. */
  private static final long YIELD_NANOS = 500_000;

  private static final long NAP_NANOS = 50_000;

  /** More than an MPI_Status of either family. */
  private static final int STATUS_BYTES = 64;

  private final MemorySegment request = Arena.global().allocate(JAVA_LONG);
  private final MemorySegment done = Arena.global().allocate(JAVA_INT);
  private final MemorySegment status = Arena.global().allocate(STATUS_BYTES, Long.BYTES);
  private final MethodHandle allReduce;
  private final MethodHandle allToAll;
  private final MethodHandle allGather;
  private final MethodHandle test;
  private final long world;
  private final long word;

  Collectives(Library library) {
    allReduce = library.function("MPI_Iallreduce", "ppihhhp");
    allToAll = library.function("MPI_Ialltoallv", "ppphppphhp");
    allGather = library.function("MPI_Iallgatherv", "pihppphhp");
    test = library.function("MPI_Test", "ppp");
    world = library.constant(Constant.WORLD);
    word = library.constant(Constant.INT64);
  }

  void reduce(long sent, long received, long length, long operation) {
    try {
      long handle = request.address();
      await(
          "MPI_Iallreduce",
          (int) allReduce.invokeExact(sent, received, length, word, operation, world, handle));
    } catch (Throwable failure) {
      throw Library.unchecked(failure);
    }
  }

  void exchange(long sent, Parts sentParts, long received, Parts receivedParts) {
    try {
      await(
          "MPI_Ialltoallv",
          (int)
              allToAll.invokeExact(
                  sent,
                  sentParts.lengths(),
                  sentParts.starts(),
                  word,
                  received,
                  receivedParts.lengths(),
                  receivedParts.starts(),
                  word,
                  world,
                  request.address()));
    } catch (Throwable failure) {
      throw Library.unchecked(failure);
    }
  }

  void gather(long sent, long length, long received, Parts parts) {
    try {
      long handle = request.address();
      await(
          "MPI_Iallgatherv",
          (int)
              allGather.invokeExact(
                  sent,
                  length,
                  word,
                  received,
                  parts.lengths(),
                  parts.starts(),
                  word,
                  world,
                  handle));
    } catch (Throwable failure) {
      throw Library.unchecked(failure);
    }
  }

  private void await(String function, int code) throws Throwable {
    Library.check(function, code);
    long began = System.nanoTime();
    while (true) {
      Library.check(
          function, (int) test.invokeExact(request.address(), done.address(), status.address()));
      if (done.get(JAVA_INT, 0) != 0) {
        return;
      }
      pause(System.nanoTime() - began);
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // The rank that we wait for may need this very core.
  private static void pause(long waitedNanos) {
    if (waitedNanos > YIELD_NANOS) {
      LockSupport.parkNanos(NAP_NANOS);
    } else if (waitedNanos > SPIN_NANOS) {
      Thread.yield();
    }
  }
}
