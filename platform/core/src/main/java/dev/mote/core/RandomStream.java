package dev.mote.core;

import dev.mote.kernel.call.Draws;

/** The random numbers of code outside particle callbacks. Its whole state is a count of draws. */
final class RandomStream {
  private long stream;
  long draws;

  void restart(long seed, String purpose) {
    stream = Draws.key(seed, -1, purpose);
    draws = 0;
  }

  double uniform() {
    return Draws.uniform(stream, (double) draws++);
  }

  double gaussian() {
    return Draws.gaussian(stream, (double) draws++);
  }

  /** A key for numbers that depend on a particle's id, and not on the order of the rows. */
  long key() {
    return Draws.stream(~stream, (double) draws++);
  }
}
