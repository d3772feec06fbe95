package dev.mote.core.topology;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.core.domain.Directory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The links of one set, oldest first, as a column for each end and each number. */
public final class LinkSet {
  private static final List<String> RESERVED = List.of("a", "b", "alive", "remove");

  private record Ends(long lower, long higher) {
    static Ends of(long a, long b) {
      return new Ends(Math.min(a, b), Math.max(a, b));
    }
  }

  private List<String> names = List.of("rest");
  private final List<double[]> numbers = new ArrayList<>();

  /** Two ids for each link; 0 once it is broken. */
  private long[] ids = new long[32];

  private int size;
  private final Map<Ends, Integer> places = new HashMap<>();
  private final Directory directory;
  private long edits;
  private long tidyEdits;

  LinkSet(Directory directory) {
    this.directory = directory;
    numbers.add(new double[ids.length / 2]);
  }

  /** Takes two ids for each link, and a column for each name. */
  LinkSet(Directory directory, long[] ends, List<String> names, List<double[]> columns) {
    this.directory = directory;
    this.names = names;
    size = ends.length / 2;
    ids = Arrays.copyOf(ends, ends.length + ids.length);
    columns.forEach(column -> numbers.add(Arrays.copyOf(column, ids.length / 2)));
  }

  LinkSet copy() {
    LinkSet copy = new LinkSet(directory);
    copy.names = names;
    copy.numbers.clear();
    numbers.forEach(column -> copy.numbers.add(column.clone()));
    copy.ids = ids.clone();
    copy.size = size;
    return copy;
  }

  /** The places in use, some of which may hold a link that is gone. */
  public int size() {
    return size;
  }

  /** Changes whenever a link comes, goes or changes place. */
  public long edits() {
    return edits;
  }

  /** The id at end 0 or 1. */
  public long id(int link, int end) {
    return ids[2 * link + end];
  }

  public boolean alive(int link) {
    return id(link, 0) != 0 && !directory.isGone(id(link, 0)) && !directory.isGone(id(link, 1));
  }

  public List<String> names() {
    return names;
  }

  public double[] column(int number) {
    return numbers.get(number);
  }

  /** The place of a number among the names. An unknown one is refused. */
  public int number(String name) {
    if (!names.contains(name)) {
      throw Names.unknown("link number", name, names);
    }
    return names.indexOf(name);
  }

  /** The place of the link between two ids, or −1. */
  public synchronized int find(long a, long b) {
    if (places.isEmpty()) {
      for (int link = 0; link < size; link++) {
        places.put(Ends.of(id(link, 0), id(link, 1)), link);
      }
    }
    return places.getOrDefault(Ends.of(a, b), -1);
  }

  public static void checkSetName(String name) {
    if (name.isBlank()) {
      throw new MoteException("a set of links needs a name");
    }
  }

  /** Refuses a name that a link's number cannot have. */
  public static void checkName(String name) {
    if (RESERVED.contains(name)) {
      throw new MoteException("a link cannot have a number '" + name + "': that name is built in");
    }
  }

  public void set(int link, String name, double value) {
    checkName(name);
    if (!names.contains(name)) {
      numbers.add(new double[ids.length / 2]);
      names = Stream.concat(names.stream(), Stream.of(name)).toList();
    }
    column(number(name))[link] = value;
  }

  /** The place of a link whose numbers are all 0: a new one, unless the two were linked already. */
  public int add(long a, long b) {
    if (2 * size == ids.length) {
      tidy();
      if (4 * size > ids.length) {
        ids = Arrays.copyOf(ids, Math.multiplyExact(ids.length, 2));
        numbers.replaceAll(column -> Arrays.copyOf(column, ids.length / 2));
      }
    }
    int known = find(a, b);
    int link = known < 0 ? size++ : known;
    ids[2 * link] = a;
    ids[2 * link + 1] = b;
    places.put(Ends.of(a, b), link);
    numbers.forEach(column -> column[link] = 0);
    edits++;
    return link;
  }

  public void remove(int link) {
    places.remove(Ends.of(id(link, 0), id(link, 1)));
    ids[2 * link] = 0;
    ids[2 * link + 1] = 0;
    edits++;
  }

  /** Whether no link has come or gone since the last {@link #tidy}. */
  boolean isTidy() {
    return tidyEdits == edits;
  }

  /** Drops the links that are gone. The others keep their order. */
  void tidy() {
    int kept = 0;
    for (int link = 0; link < size; link++) {
      if (alive(link)) {
        System.arraycopy(ids, 2 * link, ids, 2 * kept, 2);
        for (int number = 0; number < numbers.size(); number++) {
          column(number)[kept] = column(number)[link];
        }
        kept++;
      }
    }
    if (kept < size) {
      size = kept;
      places.clear();
      edits++;
    }
    tidyEdits = edits;
  }
}
