package dev.mote.app.sweep;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Assigns runs to whichever jobs are idle. In each round all processes report, and so each can work
 * out the same assignment. Runs have threads of their own, so a long one holds up no round.
 */
final class SweepScheduler {
  /** Short beside a run, yet long enough that the ranks' messages cost nothing. */
  private static final long PAUSE_MILLIS = 50;

  private final SweepPlan plan;
  private final SweepRanks ranks;
  private final SweepRunner runner;
  private final int jobs;
  private final BlockingQueue<Optional<SweepResult>> ended = new LinkedBlockingQueue<>();
  private int busy;

  SweepScheduler(SweepPlan plan, SweepRanks ranks, SweepRunner runner, int jobs) {
    this.plan = plan;
    this.ranks = ranks;
    this.runner = runner;
    this.jobs = jobs;
  }

  /**
   * Returns once no process has a run under way.
   *
   * @param wanted the runs to do; only the leader's count
   * @param collector gets each round's results, from all processes, and must not throw
   */
  void runAll(List<Integer> wanted, Consumer<List<SweepResult>> collector) {
    List<SweepRanks.Report> reports = ranks.share(report(wanted, List.of()));
    Iterator<Integer> waiting = reports.getFirst().runs().iterator();
    while (true) {
      boolean stop = reports.stream().anyMatch(SweepRanks.Report::stop);
      if (stop) {
        runner.stop();
      }
      if ((stop || !waiting.hasNext()) && reports.stream().allMatch(one -> one.busy() == 0)) {
        return;
      } else if (!stop) {
        assign(reports, waiting);
      }
      reports = ranks.share(report(List.of(), awaitResults()));
      collector.accept(reports.stream().flatMap(one -> one.results().stream()).toList());
    }
  }

  private SweepRanks.Report report(List<Integer> runs, List<SweepResult> results) {
    return new SweepRanks.Report(runs, results, busy, jobs - busy, runner.stopped());
  }

  /** One to each rank in turn, so that a short sweep does not land on the first alone. */
  private void assign(List<SweepRanks.Report> reports, Iterator<Integer> waiting) {
    int most = reports.stream().mapToInt(SweepRanks.Report::idle).max().orElse(0);
    for (int turn = 0; turn < most; turn++) {
      for (int rank = 0; rank < reports.size(); rank++) {
        if (turn < reports.get(rank).idle() && waiting.hasNext()) {
          int run = waiting.next();
          if (rank == ranks.rank()) {
            start(plan.point(run));
          }
        }
      }
    }
  }

  private void start(SweepPoint point) {
    busy++;
    Thread.ofPlatform().daemon().name("mote-sweep").start(() -> work(point));
  }

  private void work(SweepPoint point) {
    Optional<SweepResult> result = Optional.empty();
    try {
      result = runner.run(point);
    } finally {
      ended.add(result);
    }
  }

  private List<SweepResult> awaitResults() {
    List<Optional<SweepResult>> batch = new ArrayList<>();
    try {
      Optional.ofNullable(ended.poll(PAUSE_MILLIS, TimeUnit.MILLISECONDS)).ifPresent(batch::add);
    } catch (InterruptedException _) {
      runner.stop();
    }
    ended.drainTo(batch);
    busy -= batch.size();
    return batch.stream().flatMap(Optional::stream).toList();
  }
}
