package dev.mote.core.space;

import dev.mote.core.parallel.Crew;
import dev.mote.core.particles.IntList;
import java.util.Arrays;

/** The rows whose values this rank sends to each other one, and the room for what it receives. */
public final class Route {
  private final Crew crew;
  private final IntList[] rowsByRank;
  private final IntList[] tagsByRank;
  private final int[] sentLengths;
  private final int[] receivedLengths;

  /** In the order in which they are sent. */
  final IntList rows = new IntList();

  final IntList tags = new IntList();
  private double[] sent = {};
  private double[] received = {};
  private int arriving;

  public Route(Crew crew) {
    this.crew = crew;
    rowsByRank = IntList.array(crew.size());
    tagsByRank = IntList.array(crew.size());
    sentLengths = new int[crew.size()];
    receivedLengths = new int[crew.size()];
  }

  /** Notes a row, with any number to keep beside it. Returns how many went to that rank before. */
  public int add(int rank, int row, int tag) {
    rowsByRank[rank].add(row);
    tagsByRank[rank].add(tag);
    return rowsByRank[rank].size() - 1;
  }

  /** Puts in force the rows added since the last time. Returns how many values will arrive. */
  public int open() {
    rows.clear();
    tags.clear();
    for (int rank = 0; rank < crew.size(); rank++) {
      sentLengths[rank] = rowsByRank[rank].size();
      for (int i = 0; i < sentLengths[rank]; i++) {
        rows.add(rowsByRank[rank].get(i));
        tags.add(tagsByRank[rank].get(i));
      }
      rowsByRank[rank].clear();
      tagsByRank[rank].clear();
    }
    crew.exchangeLengths(sentLengths, receivedLengths);
    arriving = Arrays.stream(receivedLengths).sum();
    sent = sent.length < rows.size() ? new double[IntList.roomy(rows.size())] : sent;
    received = received.length < arriving ? new double[IntList.roomy(arriving)] : received;
    return arriving;
  }

  public int arriving() {
    return arriving;
  }

  /** Where each rank's values begin among those that arrive. */
  public int[] starts() {
    int[] starts = new int[crew.size()];
    for (int rank = 1; rank < starts.length; rank++) {
      starts[rank] = starts[rank - 1] + receivedLengths[rank - 1];
    }
    return starts;
  }

  /** Copies the rows' values to the array that {@link #send} sends, and returns that. */
  public double[] pack(double[] values) {
    for (int i = 0; i < rows.size(); i++) {
      sent[i] = values[rows.get(i)];
    }
    return sent;
  }

  /** Returns what arrived, in an array that holds until the next call. */
  public double[] send() {
    crew.exchange(sent, sentLengths, received, receivedLengths);
    return received;
  }
}
