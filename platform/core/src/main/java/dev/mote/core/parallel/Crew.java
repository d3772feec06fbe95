package dev.mote.core.parallel;

import dev.mote.api.Interruption;
import dev.mote.api.MoteException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * What the ranks of one world do together. Each such operation begins with a small meeting, which a
 * rank that has failed attends in place of whatever came next. So none waits for ever, and ranks
 * whose scripts have gone different ways are found out. With one process, all of it costs nothing.
 */
public final class Crew {
  /** What a rank gives to a meeting where it has nothing to say. */
  public static final long NOTHING = Long.MIN_VALUE;

  /** The places in a meeting, of each of which all ranks learn the largest. */
  private static final int FAILURE = 0;

  private static final int PURPOSE = 1;
  private static final int MINUS_PURPOSE = 2;
  private static final int FIRST_VALUE = 3;

  private enum Purpose {
    AGREE,
    LARGEST,
    SUM,
    GATHER,
    EXCHANGE,
    SERVE
  }

  /** What the first rank asks of the others while it works alone. */
  @FunctionalInterface
  public interface Service {
    void serve(int request, long first, long second);
  }

  private final @Nullable Ranks ranks;
  private final long[] meeting = new long[FIRST_VALUE + 3];
  private final int[] ones;
  private int depth;
  private boolean leading;
  private boolean serving;
  private volatile boolean apart;

  /** A failure that all ranks know of, and the depth of the scope to which it unwinds them. */
  private @Nullable MoteException known;

  private long knownDepth;

  /** Takes null for a process that is alone. */
  public Crew(@Nullable Ranks ranks) {
    this.ranks = ranks != null && ranks.size() > 1 ? ranks : null;
    ones = new int[size()];
    Arrays.fill(ones, 1);
  }

  public boolean isSplit() {
    return ranks != null;
  }

  public int rank() {
    return ranks == null ? 0 : ranks.rank();
  }

  public int size() {
    return ranks == null ? 1 : ranks.size();
  }

  /** The refusal of something that one process can do, but several cannot. */
  public static MoteException refusal(String what, String cause, @Nullable String place) {
    return new MoteException(
        what + " cannot be split among MPI ranks, because " + cause, place, null);
  }

  /** Says whether each rank is now calling back for its own particles, and so cannot meet. */
  public void setApart(boolean apart) {
    if (ranks != null) {
      this.apart = apart;
    }
  }

  public boolean any(boolean holds) {
    return largest(holds ? 1 : 0) > 0;
  }

  public long largest(long value) {
    return ranks == null ? value : meet(Purpose.LARGEST, 0, value, NOTHING, NOTHING)[FIRST_VALUE];
  }

  /** The value that one rank has, or null if none has any. */
  public @Nullable Double fromOwner(boolean owns, double value) {
    long bits = owns ? Double.doubleToRawLongBits(value) : NOTHING;
    long[] met = meet(Purpose.LARGEST, 1, owns ? 1 : 0, bits, NOTHING);
    return met[FIRST_VALUE] > 0 ? Double.longBitsToDouble(met[FIRST_VALUE + 1]) : null;
  }

  public void sum(long[] values) {
    if (ranks != null) {
      meet(Purpose.SUM, values.length, NOTHING, NOTHING, NOTHING);
      ranks.sum(values);
    }
  }

  /** The ranks' values end to end. */
  public double[] gather(double[] values, int length) {
    return gather(values, length, false);
  }

  /** The same, but while the first rank is being served, only it gets them. */
  public double[] gatherForAsker(double[] values, int length) {
    return gather(values, length, serving);
  }

  private double[] gather(double[] values, int length, boolean firstOnly) {
    if (ranks == null) {
      return Arrays.copyOf(values, length);
    }
    meet(Purpose.GATHER, 0, NOTHING, NOTHING, NOTHING);
    return gatherUnannounced(ranks, values, length, firstOnly);
  }

  private double[] gatherUnannounced(Ranks ranks, double[] values, int length, boolean firstOnly) {
    double[] told = new double[size()];
    ranks.gather(new double[] {length}, told, ones);
    int[] lengths = Arrays.stream(told).mapToInt(each -> (int) each).toArray();
    boolean receives = !firstOnly || rank() == 0;
    double[] all = new double[receives ? Math.toIntExact((long) DoubleStream.of(told).sum()) : 0];
    if (firstOnly) {
      int[] sent = new int[size()];
      sent[0] = length;
      ranks.exchange(values, sent, all, receives ? lengths : new int[size()]);
    } else {
      ranks.gather(values, all, lengths);
    }
    return all;
  }

  /** Tells each rank how much it will be sent, and fills in how much each will send. */
  public void exchangeLengths(int[] sent, int[] received) {
    double[] told = new double[size()];
    exchange(Arrays.stream(sent).asDoubleStream().toArray(), ones, told, ones);
    Arrays.setAll(received, rank -> (int) told[rank]);
  }

  /** As {@link Ranks#exchange}. */
  public void exchange(double[] sent, int[] sentLengths, double[] received, int[] lengths) {
    meet(Purpose.EXCHANGE, 0, NOTHING, NOTHING, NOTHING);
    Objects.requireNonNull(ranks).exchange(sent, sentLengths, received, lengths);
  }

  /** Returns once all ranks have come this far, and throws if one has failed. */
  public void agree() {
    if (ranks != null) {
      meet(Purpose.AGREE, depth, NOTHING, NOTHING, NOTHING);
    }
  }

  /** Runs work whose last act is to meet. If it fails on any rank, it throws one error on all. */
  public void guard(Runnable work) {
    if (ranks == null) {
      work.run();
      return;
    }
    requireAbleToMeet();
    depth++;
    try {
      work.run();
    } catch (RuntimeException | Error failure) {
      throw share(ranks, failure);
    } finally {
      depth--;
    }
  }

  /** The same for any work. */
  public void together(Runnable work) {
    guard(() -> {
      work.run();
      agree();
    });
  }

  /** Runs work on the first rank, while the others answer what it asks through {@link #ask}. */
  public void lead(Runnable work, Service service) {
    if (ranks == null || leading) {
      work.run();
      return;
    }
    guard(() -> {
      if (rank() == 0) {
        leading = true;
        try {
          work.run();
        } finally {
          leading = false;
        }
      }
      serveUntilDone(service);
    });
  }

  private void serveUntilDone(Service service) {
    while (meet(Purpose.SERVE, 0, NOTHING, NOTHING, NOTHING)[FIRST_VALUE] != NOTHING) {
      serving = true;
      try {
        service.serve(
            (int) meeting[FIRST_VALUE], meeting[FIRST_VALUE + 1], meeting[FIRST_VALUE + 2]);
      } finally {
        serving = false;
      }
    }
  }

  public boolean isLeading() {
    return leading;
  }

  /** Does work that needs all ranks. If this one is leading, it first has the others join in. */
  public <T extends @Nullable Object> T ask(
      int request, long first, long second, Supplier<T> work) {
    if (!leading) {
      return work.get();
    }
    leading = false;
    try {
      meet(Purpose.SERVE, 0, request, first, second);
      serving = true;
      return work.get();
    } finally {
      serving = false;
      leading = true;
    }
  }

  private void requireAbleToMeet() {
    if (apart) {
      throw refusal("this callback", "it looks at particles other than p and q", null);
    } else if (leading) {
      throw refusal("writing this file", "it needs a query, or changes the world", null);
    } else if (known != null) {
      throw known;
    }
  }

  private long[] meet(Purpose purpose, int detail, long first, long second, long third) {
    Ranks all = Objects.requireNonNull(ranks);
    requireAbleToMeet();
    meeting[FAILURE] = NOTHING;
    meeting[PURPOSE] = purpose.name().hashCode() + ((long) detail << 32);
    meeting[MINUS_PURPOSE] = -meeting[PURPOSE];
    meeting[FIRST_VALUE] = first;
    meeting[FIRST_VALUE + 1] = second;
    meeting[FIRST_VALUE + 2] = third;
    all.max(meeting);
    if (meeting[FAILURE] != NOTHING) {
      throw learnFailure(all, null);
    } else if (meeting[PURPOSE] != -meeting[MINUS_PURPOSE]) {
      known =
          new MoteException(
              "the ranks have gone different ways: they must all run one script, with the same files and plugins");
      knownDepth = 1;
      throw known;
    }
    return meeting;
  }

  private MoteException share(Ranks ranks, Throwable failure) {
    MoteException agreed = known;
    if (agreed == null) {
      Arrays.fill(meeting, NOTHING);
      meeting[FAILURE] = -depth;
      ranks.max(meeting);
      agreed = learnFailure(ranks, failure);
    }
    known = depth <= knownDepth ? null : agreed;
    return agreed;
  }

  /** Of the ranks that have failed, the first speaks for all. */
  private MoteException learnFailure(Ranks ranks, @Nullable Throwable own) {
    knownDepth = -meeting[FAILURE];
    long[] speaker = {own == null ? NOTHING : -rank()};
    ranks.max(speaker);
    String text = own != null && -speaker[0] == rank() ? describe(own) : "";
    StringBuilder heard = new StringBuilder();
    double[] letters = text.chars().asDoubleStream().toArray();
    for (double letter : gatherUnannounced(ranks, letters, letters.length, false)) {
      heard.append((char) letter);
    }
    String[] parts = heard.toString().split("\0", 3);
    known =
        parts[0].isEmpty()
            ? new MoteException(parts[2], parts[1].isEmpty() ? null : parts[1], own)
            : new Interruption(parts[2]);
    return known;
  }

  private static String describe(Throwable failure) {
    String place = failure instanceof MoteException known ? known.place() : null;
    String message =
        switch (failure) {
          case MoteException known -> known.getMessage();
          case OutOfMemoryError _ -> "out of memory";
          default -> failure.toString();
        };
    return (failure instanceof Interruption ? "!" : "")
        + "\0"
        + Objects.toString(place, "")
        + "\0"
        + message;
  }
}
