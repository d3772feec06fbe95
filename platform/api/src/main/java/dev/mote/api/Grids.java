package dev.mote.api;

import java.util.List;

/** A world's named grids of numbers. Under MPI every rank holds each one whole. */
public interface Grids {
  /**
   * Makes a grid, in place of any of that name.
   *
   * @param cell the side of a cell, which shrinks until a whole number fit along each axis
   */
  Grid grid(String name, double cell, double initial);

  /** The grid of this name. An unknown name is refused, with the nearest one. */
  Grid grid(String name);

  /** All grids, oldest first. */
  List<Grid> grids();
}
