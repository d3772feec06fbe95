package dev.mote.app.sweep;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mote.core.parallel.Ranks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The processes that share a sweep's runs. The first leads, and alone writes. */
public final class SweepRanks {
  /**
   * What a process tells all others in a round.
   *
   * @param runs from the leader, in the first round: those that are to be done
   * @param busy how many runs it has under way
   * @param idle how many more it could take
   */
  record Report(List<Integer> runs, List<SweepResult> results, int busy, int idle, boolean stop) {}

  /** Loaded only where there are ranks. */
  private static final class LazyJson {
    static final ObjectMapper JSON = new ObjectMapper();
  }

  /** Six bytes make a whole number that a double holds exactly. */
  private static final int BYTES_A_WORD = 6;

  private final @Nullable Ranks ranks;

  /** Takes null for a sweep in one process. */
  public SweepRanks(@Nullable Ranks ranks) {
    this.ranks = ranks;
  }

  int rank() {
    return ranks == null ? 0 : ranks.rank();
  }

  public boolean leads() {
    return rank() == 0;
  }

  /**
   * Does work that may fail on some processes only. If it does, the first of those throws, and all
   * others get nothing.
   */
  public <T> Optional<T> prepare(Supplier<T> work) {
    T prepared;
    try {
      prepared = work.get();
    } catch (RuntimeException failure) {
      if (firstToFail(true) == rank()) {
        throw failure;
      }
      return Optional.empty();
    }
    return firstToFail(false) < 0 ? Optional.of(prepared) : Optional.empty();
  }

  private int firstToFail(boolean failed) {
    Report own = new Report(List.of(), List.of(), 0, 0, failed);
    return share(own).stream().map(Report::stop).toList().indexOf(true);
  }

  /** Gives each process the reports of all, in order of rank. */
  List<Report> share(Report own) {
    try {
      return ranks == null ? List.of(own) : share(ranks, LazyJson.JSON.writeValueAsBytes(own));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static List<Report> share(Ranks ranks, byte[] own) throws IOException {
    long[] sizes = new long[ranks.size()];
    sizes[ranks.rank()] = own.length;
    ranks.sum(sizes);
    int[] words = Arrays.stream(sizes).mapToInt(n -> Math.ceilDiv((int) n, BYTES_A_WORD)).toArray();
    double[] sent = new double[words[ranks.rank()]];
    for (int at = 0; at < own.length; at++) {
      sent[at / BYTES_A_WORD] += (double) (Byte.toUnsignedLong(own[at]) << shift(at));
    }
    double[] received = new double[Arrays.stream(words).sum()];
    ranks.gather(sent, received, words);
    List<Report> reports = new ArrayList<>();
    int start = 0;
    for (int rank = 0; rank < sizes.length; rank++) {
      byte[] bytes = new byte[(int) sizes[rank]];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) ((long) received[start + at / BYTES_A_WORD] >> shift(at));
      }
      reports.add(LazyJson.JSON.readValue(bytes, Report.class));
      start += words[rank];
    }
    return reports;
  }

  private static int shift(int at) {
    return at % BYTES_A_WORD * Byte.SIZE;
  }
}
