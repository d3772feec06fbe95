package dev.mote.io.xyz;

import java.util.List;

/** The chemical symbols. */
final class ChemicalElements {
  /** What ASE and others take for a particle that is no element. */
  static final String NONE = "X";

  /** By atomic number. */
  static final List<String> SYMBOLS =
      List.of(
          """
          X H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge \
          As Se Br Kr Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm \
          Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U \
          Np Pu Am Cm Bk Cf Es Fm Md No Lr Rf Db Sg Bh Hs Mt Ds Rg Cn Nh Fl Mc Lv Ts Og\
          """
              .split(" "));

  private ChemicalElements() {}

  /** The atomic number that a species spells as a symbol or in digits, or else 0. */
  static int number(String species) {
    int number =
        species.matches("[0-9]{1,3}") ? Integer.parseInt(species) : SYMBOLS.indexOf(species);
    return number > 0 && number < SYMBOLS.size() ? number : 0;
  }
}
