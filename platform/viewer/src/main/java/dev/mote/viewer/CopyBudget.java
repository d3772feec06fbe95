package dev.mote.viewer;

/** Spaces the copies for all pages, so that they take a small share of the simulation's thread. */
final class CopyBudget {
  private static final double SHARE_WHEN_FLAT_OUT = 0.04;
  private static final double SHARE_WITH_TIME_TO_SPARE = 0.3;

  private long nextTurn = System.nanoTime();
  private long lastCost;
  private long usualCost;

  /** Books the next turn, and gives its time. Pages are served in the order in which they ask. */
  synchronized long book(long now, boolean flatOut) {
    long turn = now - nextTurn > 0 ? now : nextTurn;
    nextTurn =
        turn
            + (long)
                ((double) usualCost / (flatOut ? SHARE_WHEN_FLAT_OUT : SHARE_WITH_TIME_TO_SPARE));
    return turn;
  }

  /** One slow copy, as when the garbage collector broke in, does not hold up the picture. */
  synchronized void spent(long nanos) {
    usualCost = Math.min(nanos, lastCost);
    lastCost = nanos;
  }
}
