package dev.mote.core.neighbours;

import org.jspecify.annotations.Nullable;

/** Which pairs are close enough to be in a lane's list. */
final class Reach {
  final double[][] coordinates = {{}, {}, {}};
  int dimensions;

  /** The distance between centres, or with radii between surfaces. */
  double distance;

  double @Nullable [] radii;
}
