package dev.mote.bench.validation;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** A linear scale from one multiple of a round step to another. */
record PlotAxis(long first, long last, double step) {
  private static final int MOST_STEPS = 6;

  /** Keeps a value that rounding put just beyond a tick from adding another. */
  private static final double SLACK = 1e-9;

  static PlotAxis covering(DoubleStream values) {
    DoubleSummaryStatistics all = values.summaryStatistics();
    double span = all.getMax() - all.getMin();
    double least = (span > 0 ? span : Math.max(1, Math.abs(all.getMax()))) / MOST_STEPS;
    double decade = Math.pow(10, Math.floor(Math.log10(least)));
    double leading = least / decade;
    double step = decade * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
    long first = (long) Math.floor(all.getMin() / step + SLACK);
    return new PlotAxis(
        first, Math.max(first + 1, (long) Math.ceil(all.getMax() / step - SLACK)), step);
  }

  List<Double> ticks() {
    return LongStream.rangeClosed(first, last).mapToObj(tick -> (double) tick * step).toList();
  }

  /** 0 at the first tick, and 1 at the last. */
  double share(double value) {
    return (value / step - (double) first) / (double) (last - first);
  }
}
