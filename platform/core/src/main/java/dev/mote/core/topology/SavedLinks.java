package dev.mote.core.topology;

import dev.mote.api.Checkpoint;
import dev.mote.core.domain.Directory;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The links in a checkpoint: for each set, those that are alive, oldest first. */
final class SavedLinks {
  private static final String SETS = "links";
  private static final String SIZES = "links.sizes";

  private SavedLinks() {}

  static void save(LinkSets sets, Checkpoint checkpoint) {
    List<String> names = sets.names();
    checkpoint.putTexts(SETS, names);
    long[] sizes = names.stream().mapToLong(name -> sets.read(name).ends()).toArray();
    if (Arrays.stream(sizes).anyMatch(size -> size != 2)) {
      checkpoint.putWholes(SIZES, sizes);
    }
    for (int index = 0; index < names.size(); index++) {
      LinkSet set = sets.read(names.get(index));
      String entry = SETS + "." + index;
      int[] alive = IntStream.range(0, set.size()).filter(set::alive).toArray();
      checkpoint.putWholes(
          entry + ".ends",
          Arrays.stream(alive)
              .boxed()
              .flatMapToLong(
                  link -> IntStream.range(0, set.ends()).mapToLong(end -> set.id(link, end)))
              .toArray());
      checkpoint.putTexts(entry + ".names", set.names());
      for (int number = 0; number < set.names().size(); number++) {
        double[] column = set.column(number);
        checkpoint.putNumbers(
            entry + "." + number, Arrays.stream(alive).mapToDouble(link -> column[link]).toArray());
      }
    }
  }

  static Map<String, LinkSet> read(Checkpoint checkpoint, Directory directory) {
    List<String> names = checkpoint.texts(SETS);
    long[] sizes =
        checkpoint.has(SIZES)
            ? checkpoint.wholes(SIZES)
            : names.stream().mapToLong(_ -> 2).toArray();
    if (sizes.length != names.size()
        || Arrays.stream(sizes).anyMatch(size -> size < 2 || size > 4)) {
      throw Checkpoint.damaged(SIZES, "does not give 2, 3 or 4 for each set");
    }
    Map<String, LinkSet> restored = new LinkedHashMap<>();
    for (int index = 0; index < names.size(); index++) {
      String entry = SETS + "." + index;
      long[] ends = checkpoint.wholes(entry + ".ends");
      List<String> numbers = checkpoint.texts(entry + ".names");
      int size = (int) sizes[index];
      if (ends.length % size != 0 || numbers.indexOf("rest") != 0) {
        throw Checkpoint.damaged(entry, "is not a set of links");
      }
      restored.put(
          names.get(index),
          new LinkSet(
              directory,
              size,
              ends,
              numbers,
              IntStream.range(0, numbers.size())
                  .mapToObj(number -> checkpoint.numbers(entry + "." + number, ends.length / size))
                  .toList()));
    }
    return restored;
  }
}
