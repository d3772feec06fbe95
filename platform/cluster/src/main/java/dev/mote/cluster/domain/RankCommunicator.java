package dev.mote.cluster.domain;

import dev.mote.api.Interruption;
import dev.mote.api.MoteException;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.parallel.Ranks;
import dev.mote.kernel.call.Accumulator;
import dev.mote.kernel.call.EmittedRows;
import dev.mote.kernel.call.Output;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * What the ranks of one world do together. Each operation begins with a small all-reduce, in which
 * a rank that has failed reports its error. So no rank waits for ever, and ranks whose scripts have
 * gone different ways are found out.
 */
public final class RankCommunicator implements Communicator {
  /** What a rank puts in the header where it has nothing to say. */
  private static final long NOTHING = Long.MIN_VALUE;

  /** The places in a header, of each of which all ranks learn the largest. */
  private static final int FAILURE = 0;

  private static final int OPERATION = 1;
  private static final int MINUS_OPERATION = 2;
  private static final int FIRST_VALUE = 3;

  private enum Operation {
    BARRIER,
    LARGEST,
    SUM,
    GATHER,
    EXCHANGE,
    SERVE
  }

  private final Ranks ranks;
  private final long[] header = new long[FIRST_VALUE + 3];
  private final int[] ones;
  private int depth;
  private boolean leading;
  private boolean serving;
  private volatile boolean apart;

  /** A failure that all ranks know of, and the depth of the scope to which it unwinds them. */
  private @Nullable MoteException known;

  private long knownDepth;

  RankCommunicator(Ranks ranks) {
    this.ranks = ranks;
    ones = new int[size()];
    Arrays.fill(ones, 1);
  }

  @Override
  public int rank() {
    return ranks.rank();
  }

  @Override
  public int size() {
    return ranks.size();
  }

  @Override
  public void refuseIfSeveral(String what, String cause, @Nullable String place) {
    throw new MoteException(
        what + " cannot be split among MPI ranks, because " + cause, place, null);
  }

  @Override
  public void checkIfSeveral(Runnable check) {
    check.run();
  }

  @Override
  public void setApart(boolean apart) {
    this.apart = apart;
  }

  @Override
  public double broadcast(double value) {
    return leading ? value : Objects.requireNonNull(fromOwner(rank() == 0, value));
  }

  @Override
  public long max(long value) {
    return announce(Operation.LARGEST, 0, value, NOTHING, NOTHING)[FIRST_VALUE];
  }

  /** The value that one rank has, or null if none has any. */
  @Nullable Double fromOwner(boolean owns, double value) {
    long bits = owns ? Double.doubleToRawLongBits(value) : NOTHING;
    long[] met = announce(Operation.LARGEST, 1, owns ? 1 : 0, bits, NOTHING);
    return met[FIRST_VALUE] > 0 ? Double.longBitsToDouble(met[FIRST_VALUE + 1]) : null;
  }

  @Override
  public void sum(long[] values) {
    announce(Operation.SUM, values.length, NOTHING, NOTHING, NOTHING);
    ranks.sum(values);
  }

  @Override
  public double[] gather(double[] values, int length) {
    return gather(values, length, false);
  }

  @Override
  public <T> List<T> gather(List<T> own, Codec<T> codec) {
    double[] sent =
        own.stream().flatMapToDouble(item -> Arrays.stream(codec.write().apply(item))).toArray();
    DoubleBuffer in = DoubleBuffer.wrap(gather(sent, sent.length));
    List<T> all = new ArrayList<>();
    while (in.hasRemaining()) {
      all.add(codec.read().apply(in));
    }
    return all;
  }

  @Override
  public EmittedRows gather(EmittedRows own, List<Output> types) {
    DoubleArrayList sent = new DoubleArrayList();
    for (int row = 0; row < own.size(); row++) {
      int type = types.indexOf(own.type(row));
      if (type >= 0) {
        sent.add(type);
        sent.add(own.particle(row));
        for (int column = 0; column < own.type(row).width(); column++) {
          sent.add(own.value(row, column));
        }
      }
    }
    EmittedRows all = new EmittedRows();
    for (DoubleBuffer in = gatherIfAny(sent); in.hasRemaining(); ) {
      Output type = types.get((int) in.get());
      all.begin(type, in.get());
      for (int column = 0; column < type.width(); column++) {
        all.append(in.get());
      }
    }
    return all;
  }

  @Override
  public void combine(Accumulator own) {
    DoubleArrayList sent = new DoubleArrayList();
    own.drainTo((index, id, value) -> {
      sent.add(index);
      sent.add(id);
      sent.add(value);
    });
    for (DoubleBuffer in = gatherIfAny(sent); in.hasRemaining(); ) {
      own.add((int) in.get(), in.get(), in.get());
    }
  }

  private DoubleBuffer gatherIfAny(DoubleArrayList sent) {
    return DoubleBuffer.wrap(
        any(!sent.isEmpty()) ? gather(sent.elements(), sent.size()) : new double[0]);
  }

  @Override
  public <T extends Comparable<T>> Supplier<@Nullable T> merge(
      Supplier<@Nullable T> own, Codec<T> codec) {
    List<T> head = new ArrayList<>();
    return () -> {
      if (head.isEmpty()) {
        Optional.ofNullable(own.get()).ifPresent(head::add);
      }
      Optional<T> least = gather(head, codec).stream().min(Comparator.naturalOrder());
      least.ifPresent(item -> head.removeIf(ours -> ours.compareTo(item) == 0));
      return least.orElse(null);
    };
  }

  /** Like a gather, but while the first rank is being served, only it gets the values. */
  double[] gatherForAsker(double[] values, int length) {
    return gather(values, length, serving);
  }

  private double[] gather(double[] values, int length, boolean firstOnly) {

    announce(Operation.GATHER, 0, NOTHING, NOTHING, NOTHING);
    return gatherUnannounced(values, length, firstOnly);
  }

  private double[] gatherUnannounced(double[] values, int length, boolean firstOnly) {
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
  void exchangeLengths(int[] sent, int[] received) {
    double[] told = new double[size()];
    exchange(Arrays.stream(sent).asDoubleStream().toArray(), ones, told, ones);
    Arrays.setAll(received, rank -> (int) told[rank]);
  }

  /** As {@link Ranks#exchange}. */
  void exchange(double[] sent, int[] sentLengths, double[] received, int[] lengths) {
    announce(Operation.EXCHANGE, 0, NOTHING, NOTHING, NOTHING);
    ranks.exchange(sent, sentLengths, received, lengths);
  }

  @Override
  public void barrier() {
    announce(Operation.BARRIER, depth, NOTHING, NOTHING, NOTHING);
  }

  @Override
  public void guard(Runnable work) {

    requireCollectivesAllowed();
    depth++;
    try {
      work.run();
    } catch (RuntimeException | Error failure) {
      throw share(failure);
    } finally {
      depth--;
    }
  }

  @Override
  public void lead(Runnable work, Service service) {
    if (leading) {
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
    while (announce(Operation.SERVE, 0, NOTHING, NOTHING, NOTHING)[FIRST_VALUE] != NOTHING) {
      serving = true;
      try {
        service.serve((int) header[FIRST_VALUE], header[FIRST_VALUE + 1], header[FIRST_VALUE + 2]);
      } finally {
        serving = false;
      }
    }
  }

  @Override
  public boolean isLeading() {
    return leading;
  }

  @Override
  public <T extends @Nullable Object> T ask(
      int request, long first, long second, Supplier<T> work) {
    if (!leading) {
      return work.get();
    }
    leading = false;
    try {
      announce(Operation.SERVE, 0, request, first, second);
      serving = true;
      return work.get();
    } finally {
      serving = false;
      leading = true;
    }
  }

  private void requireCollectivesAllowed() {
    if (apart) {
      refuseIfSeveral("this callback", "it looks at particles other than p and q", null);
    } else if (leading) {
      refuseIfSeveral("writing this file", "it needs a query, or changes the world", null);
    } else if (known != null) {
      throw known;
    }
  }

  private long[] announce(Operation operation, int detail, long first, long second, long third) {

    requireCollectivesAllowed();
    header[FAILURE] = NOTHING;
    header[OPERATION] = operation.name().hashCode() + ((long) detail << 32);
    header[MINUS_OPERATION] = -header[OPERATION];
    header[FIRST_VALUE] = first;
    header[FIRST_VALUE + 1] = second;
    header[FIRST_VALUE + 2] = third;
    ranks.max(header);
    if (header[FAILURE] != NOTHING) {
      throw learnFailure(null);
    } else if (header[OPERATION] != -header[MINUS_OPERATION]) {
      known =
          new MoteException(
              "the ranks have gone different ways: they must all run one script, with the same files and plugins");
      knownDepth = 1;
      throw known;
    }
    return header;
  }

  private MoteException share(Throwable failure) {
    MoteException agreed = known;
    if (agreed == null) {
      Arrays.fill(header, NOTHING);
      header[FAILURE] = -depth;
      ranks.max(header);
      agreed = learnFailure(failure);
    }
    known = depth <= knownDepth ? null : agreed;
    return agreed;
  }

  /** Of the ranks that have failed, the first speaks for all. */
  private MoteException learnFailure(@Nullable Throwable own) {
    knownDepth = -header[FAILURE];
    long[] speaker = {own == null ? NOTHING : -rank()};
    ranks.max(speaker);
    String text = own != null && -speaker[0] == rank() ? describe(own) : "";
    StringBuilder heard = new StringBuilder();
    double[] letters = text.chars().asDoubleStream().toArray();
    for (double letter : gatherUnannounced(letters, letters.length, false)) {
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
