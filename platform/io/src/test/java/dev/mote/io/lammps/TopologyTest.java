package dev.mote.io.lammps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Edge;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.io.Fuzz;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologyTest extends LammpsFixture {
  private static final String BUTANE =
      """
      Two terms of one dihedral, and types that nothing uses
      4 atoms
      3 atom types
      1 bonds
      2 bond types
      1 angles
      1 angle types
      2 dihedrals
      3 dihedral types
      1 impropers
      1 improper types
      4 extra special per atom
      0 10 xlo xhi
      0 10 ylo yhi
      0 10 zlo zhi
      0 0 0 xy xz yz
      Masses
      1 12 # C
      2 1 # H
      3 16 # O
      Bond Coeffs # harmonic
      1   450 1.5 # C-C
      2   300 1
      Dihedral Type Labels
      1 first
      2 second
      3 third
      Atoms # molecular
      1 1 1 1 2 1
      2 1 1 1 1 1
      3 1 1 2 1 1
      4 1 2 2 1 2
      Bonds
      1 1 1 2
      Angles
      1 1 1 2 3
      Dihedrals
      1 second 1 2 3 4
      2 1 1 2 3 4
      Impropers
      1 1 2 1 3 4
      """;

  private String saved() throws IOException {
    storage.save(folder.resolve("b.data"));
    return Files.readString(folder.resolve("b.data"));
  }

  @Test
  void everySectionBecomesASet() throws IOException {
    World world = load("a.data", BUTANE);
    assertThat(world.linkSets()).containsExactly("bonds", "angles", "dihedrals", "impropers");
    assertThat(world.links("dihedrals"))
        .extracting(link -> link.get("type"))
        .containsExactly(1.0, 0.0);
    assertThat(world.links("impropers").getFirst().ends())
        .extracting(Particle::id)
        .containsExactly(2L, 1L, 3L, 4L);
    assertRoundTrip("b.data");
    assertThat(warnings).isEmpty();
  }

  @Test
  void whatOnlyLammpsUsesIsWrittenBackAlsoAfterACheckpoint() throws IOException {
    load("a.data", BUTANE);
    String text = saved();
    assertThat(text)
        .contains("3 atom types", "2 bond types", "3 dihedral types", "4 extra special per atom")
        .contains("0 0 0 xy xz yz", "3 16 # O", "Dihedral Type Labels\n\n1 first\n")
        .contains("Bond Coeffs # harmonic\n\n1 450 1.5 # C-C\n2 300 1\n")
        .doesNotContain("Atom Type Labels");
    storage.save(folder.resolve("a.mote"));
    engine.newWorld(world().options());
    assertThat(saved()).doesNotContain("Coeffs");
    storage.load(folder.resolve("a.mote"));
    assertThat(saved()).isEqualTo(text);
  }

  @Test
  void coefficientsThatLackATypeAreLeftOut() throws IOException {
    World world = load("a.data", BUTANE);
    world.link("springs", world.particles().subList(2, 4), Map.of());
    assertThat(saved()).contains("3 bond types", "2 3 3 4 # set=springs").doesNotContain("Coeffs");
    assertThat(warnings).singleElement().asString().contains("more types");
  }

  @Test
  void aSetGoesToTheSectionOfItsSizeWhateverItsName() throws IOException {
    World world = scatter(3, Edge.WRAP);
    List<Particle> all = world.particles();
    world.link("angles", all.subList(0, 2), Map.of());
    world.link("bonds", all.subList(0, 3), Map.of("k", 2.0));
    world.link("twists", all, Map.of());
    assertRoundTrip("a.data");
    String text = saved();
    engine.newWorld(world.options());
    load("a.data", text);
    assertThat(saved()).isEqualTo(text).contains("1 bond types", "Angles\n\n1 1 1 2 3 # set=bonds");
  }

  @ParameterizedTest
  @CsvSource({
    "1 1 1 2 3, 1 2 1 2 3, 36, the angle type must be from 1 to 1",
    "1 1 1 2 3, 1 1 1 2 1, 36, the angle joins an atom to itself",
    "2 1 1 2 3 4, 2 1 1 2 3, 39, expected 6 values",
    "1 1 2 1 3 4, 1 1 2 1 3 5, 41, no atom with the id 5",
    "Impropers, Others, 41, no section 'Impropers'"
  })
  void refusesABadRow(String good, String bad, int line, String cause) throws IOException {
    assertRefused("a.data", BUTANE.replace("\n" + good + "\n", "\n" + bad + "\n"), line, cause);
  }

  @Test
  void aGuessedStyleThatCannotHaveBondsGetsAWarning() throws IOException {
    load("a.data", BUTANE.replace("Atoms # molecular\n1 1 1 1 2 1", "Atoms\n1 1 0.5 1 2 1"));
    assertThat(warnings).singleElement().asString().contains("style charge", "hybrid molecular");
  }

  @Test
  void survivesMutations() throws IOException {
    Fuzz.mutationsOf(file("a.data", BUTANE.replace("0 0 0 xy", "1 2 3 xy")), 1, 300);
  }
}
