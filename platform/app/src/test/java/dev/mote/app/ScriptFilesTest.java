package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.MoteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The globals {@code save} and {@code load}, and the errors that a script can catch. */
class ScriptFilesTest {
  @TempDir Path folder;
  @AutoClose private final Session session = new Session();

  private static String literal(Path file) {
    return "'" + file.toString().replace('\\', '/') + "'";
  }

  @Test
  void theOptionFormatChoosesTheFormat() throws IOException {
    Path file = folder.resolve("start.txt");
    session.run("world({ size: [4, 4] }); add(3); save(" + literal(file) + ", { format: 'xyz' })");
    assertThat(Files.readString(file)).startsWith("3\nLattice");
    assertThat(session.number("load(" + literal(file) + ", { format: 'xyz', frame: -1 })"))
        .isEqualTo(3);
  }

  @Test
  void anErrorNamesItsFileAndLineOnceWhetherCaughtOrNot() throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "x,y\n1,2\n3,four\n");
    String described = file + ":3: y must be a number, not 'four'";
    String load = "load(" + literal(file) + ")";
    session.run("try { " + load + " } catch (error) { print(error.message) }");
    assertThat(session.printed().strip()).isEqualTo(described);
    assertThatThrownBy(() -> session.run(load))
        .isInstanceOfSatisfying(
            MoteException.class, error -> assertThat(error.describe()).isEqualTo(described));
  }

  @Test
  void aCaughtErrorOfAStepNamesTheCallbacksLine() {
    session.run(
        """
        world({ size: [4, 4] }); add(1);
        each('fail', () => { throw new Error('no'); });
        try { step(); } catch (error) { print(error.message); }
        """);
    assertThat(session.printed()).startsWith("test.js:2: ").containsOnlyOnce("test.js");
  }
}
