package dev.mote.core.topology;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.Require;
import dev.mote.core.domain.Directory;
import dev.mote.core.state.Stores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The links of one set, oldest first, as a column for each end and each number. */
public final class LinkSet {
  private static final List<String> RESERVED = List.of("a", "b", "alive", "remove");

  private static final int FIRST_CAPACITY = 16;
  private static final int FEW_REPEATS = 16;

  private final int ends;
  private List<String> names = List.of("rest");
  private final List<double[]> numbers = new ArrayList<>();

  /** The ids of each link's ends; 0 once it is broken. */
  private long[] ids;

  /** For each link, see {@link LinkKey#repeat}. */
  private int[] repeats;

  private int mostRepeats;
  private int size;
  private final Map<LinkKey, Integer> places = new HashMap<>();
  private final Directory directory;
  private long edits;
  private long tidyEdits;

  LinkSet(Directory directory, int ends) {
    this(directory, ends, new long[0], List.of("rest"), List.of(new double[0]));
  }

  /** Takes the ids of each link's ends, and a column for each name. */
  LinkSet(Directory directory, int ends, long[] ids, List<String> names, List<double[]> columns) {
    this.directory = directory;
    this.ends = ends;
    this.names = names;
    size = ids.length / ends;
    repeats = new int[size + FIRST_CAPACITY];
    this.ids = Arrays.copyOf(ids, ends * repeats.length);
    columns.forEach(column -> numbers.add(Arrays.copyOf(column, repeats.length)));
    for (int link = 0; ends > 2 && link < size; link++) {
      enter(link);
    }
  }

  LinkSet copy() {
    LinkSet copy = new LinkSet(directory, ends);
    copy.names = names;
    copy.numbers.clear();
    numbers.forEach(column -> copy.numbers.add(column.clone()));
    copy.ids = ids.clone();
    copy.repeats = repeats.clone();
    copy.mostRepeats = mostRepeats;
    copy.size = size;
    return copy;
  }

  /** How many ends each link has: 2, 3 or 4. */
  public int ends() {
    return ends;
  }

  /** The places in use, some of which may hold a link that is gone. */
  public int size() {
    return size;
  }

  /** Changes whenever a link comes, goes or changes place. */
  public long edits() {
    return edits;
  }

  /** The id at an end, counted from 0. */
  public long id(int link, int end) {
    return ids[ends * link + end];
  }

  public LinkKey key(int link) {
    return LinkKey.of(ids, ends * link, ends, repeats[link]);
  }

  public boolean alive(int link) {
    for (int end = 0; end < ends; end++) {
      if (id(link, end) == 0 || directory.isGone(id(link, end))) {
        return false;
      }
    }
    return true;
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
  public int find(long a, long b) {
    return find(LinkKey.of(a, b));
  }

  /** The place of a link, or −1. */
  public synchronized int find(LinkKey key) {
    if (places.isEmpty()) {
      for (int link = 0; link < size; link++) {
        places.put(key(link), link);
      }
    }
    return places.getOrDefault(key, -1);
  }

  /** The places of the living links with these ends. */
  public int[] findAll(long... ids) {
    LinkKey key = LinkKey.of(ids);
    return IntStream.rangeClosed(0, mostRepeats)
        .map(repeat -> find(key.repeated(repeat)))
        .filter(link -> link >= 0 && alive(link))
        .toArray();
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

  /** Refuses a length at rest that is negative, and an angle that is not finite. */
  public static double checkRest(int ends, double rest) {
    return ends == 2 ? Require.notNegative("rest", rest) : Require.finite("rest", rest);
  }

  public void set(int link, String name, double value) {
    checkName(name);
    if (!names.contains(name)) {
      numbers.add(new double[repeats.length]);
      names = Stream.concat(names.stream(), Stream.of(name)).toList();
    }
    column(number(name))[link] = value;
  }

  /** The place of a link whose numbers are all 0: a new one, unless these were linked already. */
  public int add(long... linked) {
    makeRoom();
    int known = find(LinkKey.of(linked));
    for (int link : mostRepeats == 0 ? new int[0] : findAll(linked)) {
      if (link != known) {
        remove(link);
      }
    }
    return known < 0 ? addAnother(linked) : fill(known, linked);
  }

  /** The place of a new link whose numbers are all 0, beside any that have the same ends. */
  public int addAnother(long... linked) {
    makeRoom();
    find(LinkKey.of(linked));
    int link = fill(size++, linked);
    enter(link);
    return link;
  }

  private void makeRoom() {
    if (size == repeats.length) {
      tidy();
      if (2 * size > repeats.length) {
        ids = Arrays.copyOf(ids, Math.multiplyExact(ids.length, 2));
        repeats = Arrays.copyOf(repeats, ids.length / ends);
        numbers.replaceAll(column -> Arrays.copyOf(column, repeats.length));
      }
    }
  }

  private int fill(int link, long[] linked) {
    System.arraycopy(linked, 0, ids, ends * link, ends);
    numbers.forEach(column -> column[link] = 0);
    edits++;
    return link;
  }

  /** Gives a new link a key that no other has. */
  private void enter(int link) {
    repeats[link] = 0;
    while (places.putIfAbsent(key(link), link) != null) {
      // Past the first few it skips ahead, so that a file of nothing but repeats loads quickly.
      repeats[link] = repeats[link] < FEW_REPEATS ? repeats[link] + 1 : mostRepeats + 1;
      mostRepeats = Math.max(mostRepeats, repeats[link]);
    }
  }

  public void remove(int link) {
    places.remove(key(link));
    Arrays.fill(ids, ends * link, ends * (link + 1), 0);
    edits++;
  }

  /** Mixes in the living links, with their numbers. */
  long hash(long before) {
    long hash = before;
    for (int link = 0; link < size; link++) {
      if (alive(link)) {
        for (int end = 0; end < ends; end++) {
          hash = Stores.mix(hash, (double) id(link, end));
        }
        for (double[] column : numbers) {
          hash = Stores.mix(hash, column[link]);
        }
      }
    }
    return hash;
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
        System.arraycopy(ids, ends * link, ids, ends * kept, ends);
        repeats[kept] = repeats[link];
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
