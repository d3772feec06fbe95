package dev.mote.molecular;

import dev.mote.api.Box;
import dev.mote.api.Pair;
import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Callable;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** g(r): the density of pairs at each distance, over that of an ideal gas. */
public final class RadialDistribution implements Behaviour {
  private static final int MOST = 1_000_000;
  private static final Option<Double> RANGE =
      Option.number("range", "the largest distance", Require::positive);
  private static final Option<Double> BINS =
      Option.number("bins", "the number of distances", RadialDistribution::whole).withDefault(100);
  private static final Option<Double> EVERY =
      Option.number("every", "the steps between samples", RadialDistribution::whole)
          .withDefault(10);

  private record Histogram(World world, double range, int bins) {
    /** The sum of the samples for each bin, and then their number. */
    double[] sums() {
      return world.memory("rdf " + range + " " + bins, bins + 1);
    }

    void sampleInto(double[] sums) {
      double count = (double) world.count();
      if (count < 2) {
        return;
      }
      long[] found = new long[bins];
      for (Pair pair : world.pairs(range)) {
        found[Math.min(bins - 1, (int) (pair.r() / range * bins))]++;
      }
      double pairDensity = count * (count - 1) / 2 / world.box().volume();
      for (int bin = 0; bin < bins; bin++) {
        sums[bin] += (double) found[bin] / (pairDensity * (ball(bin + 1) - ball(bin)));
      }
      sums[bins]++;
    }

    private double ball(int edge) {
      double r = range * edge / bins;
      return Math.PI * r * r * (world.dimensions() == 2 ? 1 : 4 * r / 3);
    }

    Map<String, Object> result() {
      double[] sums = sums().clone();
      if (sums[bins] == 0) {
        sampleInto(sums);
      }
      double[] r = new double[bins];
      double[] g = new double[bins];
      Arrays.setAll(r, bin -> range * (bin + 0.5) / bins);
      Arrays.setAll(g, bin -> sums[bin] / Math.max(1, sums[bins]));
      Map<String, Object> result = new LinkedHashMap<>();
      result.put("r", Arrays.stream(r).boxed().toList());
      result.put("g", Arrays.stream(g).boxed().toList());
      result.put("samples", sums[bins]);
      return result;
    }
  }

  private static double whole(String what, double value) {
    if (!(value >= 1 && value <= MOST && value == Math.rint(value))) {
      throw Require.refusal(what, "a whole number from 1 to " + MOST, value);
    }
    return value;
  }

  @Override
  public String name() {
    return "rdf";
  }

  @Override
  public String help() {
    return "Averages the radial distribution function g(r).";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(RANGE, BINS, EVERY);
  }

  @Override
  public Object apply(World world, Options options) {
    double range = options.get(RANGE);
    Box box = world.box();
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (box.wraps(axis) && range > box.size(axis) / 2) {
        throw Require.refusal(
            "range", "at most half the box, " + Require.text(box.size(axis) / 2), range);
      }
    }
    Histogram histogram = new Histogram(world, range, options.get(BINS).intValue());
    world.every(
        name(), options.get(EVERY).longValue(), () -> histogram.sampleInto(histogram.sums()));
    Callable reset =
        _ -> {
          Arrays.fill(histogram.sums(), 0);
          return null;
        };
    return Map.of("result", (Callable) _ -> histogram.result(), "reset", reset);
  }
}
