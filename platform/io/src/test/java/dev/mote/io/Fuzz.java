package dev.mote.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.World;
import dev.mote.core.Mote;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Loads seeded mutations of a good file: each must give a clear error or a valid world. */
public final class Fuzz {
  private static final List<String> PIECES =
      List.of(
          "",
          " ",
          "\n",
          "\r",
          "\t",
          ",",
          ";",
          ":",
          "\"",
          "#",
          "=",
          "-",
          ".",
          "e",
          "0",
          "1",
          "-1",
          "nan",
          "inf",
          "1e308",
          "1e999",
          "2000000000",
          "99999999999999999999",
          "x",
          "\0",
          "\u00ff");

  private Fuzz() {}

  /** Overwrites the file with each mutation in turn. Its extension chooses the reader. */
  public static void mutationsOf(Path file, long seed, int rounds) throws IOException {
    String good = Files.readString(file, ISO_8859_1);
    Random random = new Random(seed);
    int loaded = 0;
    for (int round = 0; round < rounds; round++) {
      String text = good;
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        text = mutate(text, random);
      }
      Files.writeString(file, text, ISO_8859_1);
      loaded += loads(file, -random.nextInt(2), "round " + round + ":\n" + text) ? 1 : 0;
    }
    assertThat(loaded).as("mutations that loaded").isLessThan(rounds);
  }

  private static String mutate(String text, Random random) {
    int from = random.nextInt(text.length() + 1);
    int to = Math.min(text.length(), from + random.nextInt(4));
    String head = text.substring(0, from);
    String piece = PIECES.get(random.nextInt(PIECES.size()));
    int lineStart = head.lastIndexOf('\n') + 1;
    int lineEnd = Math.max(from, text.indexOf('\n', from) + 1);
    return switch (random.nextInt(8)) {
      case 0 -> head;
      case 1 -> head + (char) random.nextInt(256) + text.substring(to);
      case 2 -> text.substring(0, lineStart) + text.substring(lineEnd);
      case 3 -> text.substring(0, lineEnd) + text.substring(lineStart);
      case 4, 5 -> head + text.substring(from).replaceFirst("[\\w.+-]+", piece);
      default -> head + piece + text.substring(to);
    };
  }

  private static boolean loads(Path file, int frame, String input) {
    try (Engine engine = Mote.engine(Engine.Settings.defaults().withWarnings(_ -> {}))) {
      BuiltInFormats.install(engine);
      long count;
      try {
        count = new FileStorage(engine).load(file, frame);
      } catch (MoteException refusal) {
        assertThat(refusal.describe())
            .as(input)
            .contains(String.valueOf(file.getFileName()))
            .doesNotContain("Exception", "java.", "out of memory");
        assertThat(engine.world()).as(input).isEmpty();
        return false;
      }
      World world = engine.world().orElseThrow();
      assertThat(world.column(Field.ID)).as(input).hasSize((int) count).doesNotHaveDuplicates();
      for (Field field : world.fields()) {
        boolean motion = field.isPosition() || field.isVelocity();
        assertThat(Arrays.stream(world.column(field)))
            .as(input)
            .allMatch(
                value -> field.equals(Field.MASS) ? value > 0 : !motion || Double.isFinite(value));
      }
      return true;
    }
  }
}
