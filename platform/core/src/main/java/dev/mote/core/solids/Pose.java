package dev.mote.core.solids;

import dev.mote.core.solids.shapes.Body;
import dev.mote.core.solids.shapes.Triples;

/**
 * Where an obstacle is, and how it has turned. Only the pivot and a unit quaternion accumulate, so
 * the body cannot stretch, or drift away from its pivot.
 */
final class Pose {
  final double[] pivot = new double[3];

  /** From the pivot to the centre, in the body's frame. */
  final double[] lever = new double[3];

  /** A unit quaternion, with the real part last. */
  final double[] turn = {0, 0, 0, 1};

  final double[] centre = new double[3];

  /** The rotation, row by row. */
  final double[] matrix = {1, 0, 0, 0, 1, 0, 0, 0, 1};

  boolean isTurned;

  void set(Pose other) {
    Triples.copy(other.pivot, pivot);
    Triples.copy(other.lever, lever);
    Triples.copy(other.centre, centre);
    System.arraycopy(other.turn, 0, turn, 0, 4);
    System.arraycopy(other.matrix, 0, matrix, 0, 9);
    isTurned = other.isTurned;
  }

  /** Becomes what another pose is after some time. */
  void advance(Pose from, double[] velocity, double[] spin, double time) {
    set(from);
    Triples.add(pivot, time, velocity, pivot);
    double rate = Triples.length(spin);
    if (rate > 0) {
      // StrictMath, since Math may differ between the JIT's tiers.
      double scale = StrictMath.sin(rate * time / 2) / rate;
      double cosine = StrictMath.cos(rate * time / 2);
      double[] old = from.turn;
      Triples.cross(spin, old, turn);
      for (int axis = 0; axis < 3; axis++) {
        turn[axis] = cosine * old[axis] + scale * (turn[axis] + spin[axis] * old[3]);
      }
      turn[3] = cosine * old[3] - scale * Triples.dot(spin, old);
      double length = Math.sqrt(Triples.dot(turn, turn) + turn[3] * turn[3]);
      for (int part = 0; part < 4; part++) {
        turn[part] /= length;
      }
    }
    derive();
  }

  void movePivot(double[] place) {
    Triples.add(centre, -1, place, lever);
    turnBack(lever);
    Triples.copy(place, pivot);
    derive();
  }

  /** Works out the matrix and the centre. */
  void derive() {
    isTurned = !Triples.isZero(turn);
    for (int row = 0; row < 3; row++) {
      int next = (row + 1) % 3;
      int last = (row + 2) % 3;
      matrix[4 * row] = 1 - 2 * (turn[next] * turn[next] + turn[last] * turn[last]);
      matrix[3 * row + next] = 2 * (turn[row] * turn[next] - turn[last] * turn[3]);
      matrix[3 * row + last] = 2 * (turn[row] * turn[last] + turn[next] * turn[3]);
    }
    Triples.copy(lever, centre);
    turn(centre);
    Triples.add(pivot, 1, centre, centre);
  }

  /** Takes a vector from the body's frame to the world's. */
  void turn(double[] vector) {
    multiply(vector, 3, 1);
  }

  /** Takes a vector from the world's frame to the body's. */
  void turnBack(double[] vector) {
    multiply(vector, 1, 3);
  }

  private void multiply(double[] vector, int down, int across) {
    if (isTurned) {
      double x = vector[0];
      double y = vector[1];
      double z = vector[2];
      for (int row = 0, at = 0; row < 3; row++, at += down) {
        vector[row] = matrix[at] * x + matrix[at + across] * y + matrix[at + 2 * across] * z;
      }
    }
  }

  /** Takes a point into the frame of the body's image that is shifted by so much. */
  double[] toBody(double[] point, double[] shift, double[] local) {
    for (int axis = 0; axis < 3; axis++) {
      local[axis] = point[axis] - centre[axis] - shift[axis];
    }
    turnBack(local);
    return local;
  }

  double[] toWorld(double[] local, double[] shift, double[] point) {
    Triples.copy(local, point);
    turn(point);
    return Triples.add(Triples.add(point, 1, centre, point), 1, shift, point);
  }

  /** How far a body in this pose reaches from its centre along an axis, at most. */
  double reach(Body body, int axis) {
    return Math.abs(matrix[3 * axis]) * body.reach(0)
        + Math.abs(matrix[3 * axis + 1]) * body.reach(1)
        + Math.abs(matrix[3 * axis + 2]) * body.reach(2);
  }
}
