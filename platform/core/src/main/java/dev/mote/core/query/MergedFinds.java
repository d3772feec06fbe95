package dev.mote.core.query;

import dev.mote.core.parallel.Crew;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the searches of all ranks find, in the order that one search of the world would give. */
public final class MergedFinds implements Supplier<@Nullable Found> {
  private final NearestFirst own;
  private final Crew crew;
  private @Nullable Found head;

  public MergedFinds(NearestFirst own, Crew crew) {
    this.own = own;
    this.crew = crew;
    head = own.next();
  }

  public static List<Found> all(Finds finds, Crew crew) {
    double[] sent = new double[2 * finds.size()];
    for (int rank = 0; rank < finds.size(); rank++) {
      sent[2 * rank] = finds.distance(rank);
      sent[2 * rank + 1] = (double) finds.id(rank);
    }
    return gather(sent, crew);
  }

  /** The next, or null after the last. */
  @Override
  public @Nullable Found get() {
    List<Found> heads =
        gather(
            head == null ? new double[0] : new double[] {head.distance(), (double) head.id()},
            crew);
    if (heads.isEmpty()) {
      return null;
    } else if (head != null && head.id() == heads.getFirst().id()) {
      head = own.next();
    }
    return heads.getFirst();
  }

  private static List<Found> gather(double[] sent, Crew crew) {
    double[] all = crew.gather(sent, sent.length);
    return IntStream.range(0, all.length / 2)
        .mapToObj(i -> new Found(all[2 * i], (long) all[2 * i + 1], -1))
        .sorted()
        .toList();
  }
}
