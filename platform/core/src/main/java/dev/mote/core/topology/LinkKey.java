package dev.mote.core.topology;

import java.util.List;
import java.util.stream.LongStream;

/**
 * What tells a link from the others of its set, wherever it is stored: its ends, read from the side
 * with the lower id. An end that it does not have is 0.
 *
 * @param repeat 0, unless a file has given the same ends several times
 */
public record LinkKey(long a, long b, long c, long d, int repeat) {
  public static LinkKey of(long... ids) {
    return of(ids, 0, ids.length, 0);
  }

  static LinkKey of(long[] ids, int from, int ends, int repeat) {
    int last = from + ends - 1;
    int first = ids[from] <= ids[last] ? from : last;
    int step = first == from ? 1 : -1;
    return new LinkKey(
        ids[first],
        ids[first + step],
        ends > 2 ? ids[first + 2 * step] : 0,
        ends > 3 ? ids[first + 3 * step] : 0,
        repeat);
  }

  LinkKey repeated(int repeat) {
    return new LinkKey(a, b, c, d, repeat);
  }

  /** For messages, such as "particles 1, 2 and 5". */
  public String particles() {
    List<String> ids =
        LongStream.of(a, b, c, d).filter(id -> id != 0).mapToObj(Long::toString).toList();
    return "particles "
        + String.join(", ", ids.subList(0, ids.size() - 1))
        + " and "
        + ids.getLast();
  }
}
