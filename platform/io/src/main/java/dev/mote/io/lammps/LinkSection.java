package dev.mote.io.lammps;

import java.util.Locale;

/** The sections of a data file that join atoms. */
enum LinkSection {
  BONDS("Bonds", 2),
  ANGLES("Angles", 3),
  DIHEDRALS("Dihedrals", 4),
  IMPROPERS("Impropers", 4);

  final String title;

  /** The atoms in a row. */
  final int size;

  LinkSection(String title, int size) {
    this.title = title;
    this.size = size;
  }

  /** The section to which a set of links is saved. */
  static LinkSection holding(String set, int size) {
    return size == 2
        ? BONDS
        : size == 3 ? ANGLES : set.equals(IMPROPERS.set()) ? IMPROPERS : DIHEDRALS;
  }

  /** The name of its own set of links, which is also how the header counts its rows. */
  String set() {
    return title.toLowerCase(Locale.ROOT);
  }

  /** As in "bond". */
  String singular() {
    return set().substring(0, title.length() - 1);
  }

  /** As in "a bond". */
  String one() {
    return (this == ANGLES || this == IMPROPERS ? "an " : "a ") + singular();
  }

  /** How the header counts its types. */
  String types() {
    return singular() + " types";
  }
}
