package dev.mote.api;

import dev.mote.api.expr.Expr;
import dev.mote.api.expr.PointExpr;
import java.util.List;

/**
 * A live handle on a number for each cell of the box. A point outside the box wraps on a wrapped
 * axis, and otherwise takes the nearest cell.
 *
 * <p>In a stage that is not taking turns, reads see the grid as the stage began, adds are summed
 * exactly, and of several sets the one from the highest id wins. The sets take effect before the
 * adds.
 */
public interface Grid {
  String name();

  /** The cells along each axis. They stretch with the box. */
  int[] shape();

  /** The value of the cell that holds a point. */
  double at(Point point);

  /** The value at a point, interpolated linearly between the cells' centres. */
  double sample(Point point);

  /**
   * The slope at a point, interpolated linearly between central differences at the cells' centres.
   */
  double[] gradient(Point point);

  void add(Point point, double amount);

  void set(Point point, double value);

  /** A copy of all values, with x running fastest. */
  double[] values();

  /**
   * The same values with no copy made, at the start of an array that may be longer. Do not write
   * it, or keep it past a change to the world.
   */
  double[] peek();

  /** The exact sum of all values, rounded once. */
  double total();

  /** The centre of the cell at an index of {@link #values}. */
  double[] center(int index);

  void fill(double value);

  /** Takes a value for each cell, in the order of {@link #values}. */
  void fill(double[] values);

  /**
   * Has each cell hand a share of its value equally to its 8 or 26 neighbours, and then lose the
   * share {@code decay}. A cell keeps what would leave the box.
   */
  void diffuse(double share, double decay);

  /** In a formula: as {@link #at(Point)}. A point that is not finite fails, here and below. */
  Expr at(PointExpr point);

  Expr sample(PointExpr point);

  List<Expr> gradient(PointExpr point);

  void add(PointExpr point, Expr amount);

  void set(PointExpr point, Expr value);

  PointExpr center(Expr index);
}
