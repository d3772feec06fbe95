package dev.mote.molecular;

import java.util.List;

/**
 * The functions of an embedded-atom potential, at evenly spaced points from 0. Energies are in eV
 * and lengths in Å.
 *
 * @param densityStep the spacing of the embedding energies
 * @param distanceStep the spacing of the densities and the pair energies
 * @param embeddings for each element, the energy of an atom in a density
 * @param densities for each element, what its atoms give to any neighbour, or to a neighbour of
 *     each element
 * @param pairs r times the pair energy, for the elements (0, 0), (1, 0), (1, 1), (2, 0) and so on
 */
record EamTables(
    List<Element> elements,
    double densityStep,
    double distanceStep,
    double range,
    List<double[]> embeddings,
    List<List<double[]>> densities,
    List<double[]> pairs) {
  /**
   * @param name empty in a file of one element that does not give it
   * @param spacing the lattice constant
   */
  record Element(String name, double mass, double spacing) {}

  double[] pair(int a, int b) {
    int higher = Math.max(a, b);
    return pairs.get(higher * (higher + 1) / 2 + Math.min(a, b));
  }
}
