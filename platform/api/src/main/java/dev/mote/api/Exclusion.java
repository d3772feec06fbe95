package dev.mote.api;

import java.util.List;

/**
 * How much a pair stage counts the pairs that links join. The shortest path decides.
 *
 * @param links the name of a set of links of two
 * @param weights for pairs that are 1, 2 and 3 links apart, each from 0 to 1. Those left out are 1.
 *     The stage never sees a pair whose weight is 0
 */
public record Exclusion(String links, List<Double> weights) {
  private static final int MOST_APART = 3;

  public Exclusion {
    if (links.isBlank()) {
      throw new MoteException("exclude needs the name of a set of links");
    }
    if (weights.isEmpty() || weights.size() > MOST_APART) {
      throw Require.refusal("the number of weights in exclude", "1, 2 or 3", weights.size());
    }
    for (double weight : weights) {
      if (!(weight >= 0 && weight <= 1)) {
        throw Require.refusal("each weight in exclude", "from 0 to 1", weight);
      }
    }
    weights = List.copyOf(weights);
  }

  /** Leaves out the pairs that a link joins directly. */
  public Exclusion(String links) {
    this(links, List.of(0.0));
  }

  /** The weight of a pair that is so many links apart, from 1. */
  public double weight(int apart) {
    return apart <= weights.size() ? weights.get(apart - 1) : 1;
  }

  /** The most links apart at which the weight is not 1, or 0. */
  public int depth() {
    int depth = weights.size();
    while (depth > 0 && weight(depth) == 1) {
      depth--;
    }
    return depth;
  }

  /** Whether any weight is neither 0 nor 1. */
  public boolean scales() {
    return weights.stream().anyMatch(weight -> weight > 0 && weight < 1);
  }
}
