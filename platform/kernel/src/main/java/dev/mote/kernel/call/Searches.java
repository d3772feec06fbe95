package dev.mote.kernel.call;

/**
 * One thread's queries for a kernel. Each call in the formula is a site, which has a search and a
 * list of results of its own. Rows are those of the kernel's inputs.
 */
public interface Searches {
  /**
   * Lists those within a radius of a point, but for one id. Like the two that follow, it returns
   * false if an argument is not valid.
   */
  boolean near(int site, double[] point, double withoutId, double radius);

  /** Starts a search by distance, with an empty list. */
  boolean beginNearest(int site, double[] point, double withoutId, double radius);

  boolean beginRay(int site, double[] point, double[] direction, double withoutId, double length);

  /** The row of the search's next candidate, or −1. */
  int next(int site);

  /** The distance of that candidate. */
  double distance(int site);

  /** Appends that candidate to the list. */
  void keep(int site);

  int size(int site);

  /** A row from the list, or −1. */
  int row(int site, double index);

  /** Empties the list of numbers that a formula collects at a site. */
  void clearNumbers(int site);

  void addNumber(int site, double value);

  /** NaN, if there is none at that place. */
  double number(int site, double place);
}
