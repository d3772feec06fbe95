package dev.mote.core.topology;

import dev.mote.api.Checkpoint;
import dev.mote.core.domain.Directory;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The links in a checkpoint: for each set, those that are alive, oldest first. */
final class SavedLinks {
  private static final String SETS = "links";

  private SavedLinks() {}

  static void save(LinkSets sets, Checkpoint checkpoint) {
    List<String> names = sets.names();
    checkpoint.putTexts(SETS, names);
    for (int index = 0; index < names.size(); index++) {
      LinkSet set = sets.read(names.get(index));
      String entry = SETS + "." + index;
      int[] alive = IntStream.range(0, set.size()).filter(set::alive).toArray();
      checkpoint.putWholes(
          entry + ".ends",
          Arrays.stream(alive)
              .boxed()
              .flatMapToLong(link -> LongStream.of(set.id(link, 0), set.id(link, 1)))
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
    Map<String, LinkSet> restored = new LinkedHashMap<>();
    for (int index = 0; index < names.size(); index++) {
      String entry = SETS + "." + index;
      long[] ends = checkpoint.wholes(entry + ".ends");
      List<String> numbers = checkpoint.texts(entry + ".names");
      if (ends.length % 2 != 0 || numbers.indexOf("rest") != 0) {
        throw Checkpoint.damaged(entry, "is not a set of links");
      }
      restored.put(
          names.get(index),
          new LinkSet(
              directory,
              ends,
              numbers,
              IntStream.range(0, numbers.size())
                  .mapToObj(number -> checkpoint.numbers(entry + "." + number, ends.length / 2))
                  .toList()));
    }
    return restored;
  }
}
