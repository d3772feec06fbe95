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
 * Deals runs to whichever jobs are idle. In each round all processes report, and so each can work
 * out the same deal. Runs have threads of their own, so a long one holds up no round.
 */
final class Rounds {
  /** Short beside a run, yet long enough that the ranks' messages cost nothing. */
  private static final long PAUSE_MILLIS = 50;

  private final Plan plan;
  private final Pool pool;
  private final Runner runner;
  private final int jobs;
  private final BlockingQueue<Optional<Result>> ended = new LinkedBlockingQueue<>();
  private int busy;

  Rounds(Plan plan, Pool pool, Runner runner, int jobs) {
    this.plan = plan;
    this.pool = pool;
    this.runner = runner;
    this.jobs = jobs;
  }

  /**
   * Returns once no process has a run under way.
   *
   * @param wanted the runs to do; only the leader's count
   * @param collector gets each round's results, from all processes, and must not throw
   */
  void play(List<Integer> wanted, Consumer<List<Result>> collector) {
    List<Pool.Report> reports = pool.share(report(wanted, List.of()));
    Iterator<Integer> waiting = reports.getFirst().runs().iterator();
    while (true) {
      boolean stop = reports.stream().anyMatch(Pool.Report::stop);
      if (stop) {
        runner.stop();
      }
      if ((stop || !waiting.hasNext()) && reports.stream().allMatch(one -> one.busy() == 0)) {
        return;
      } else if (!stop) {
        deal(reports, waiting);
      }
      reports = pool.share(report(List.of(), awaitResults()));
      collector.accept(reports.stream().flatMap(one -> one.results().stream()).toList());
    }
  }

  private Pool.Report report(List<Integer> runs, List<Result> results) {
    return new Pool.Report(runs, results, busy, jobs - busy, runner.stopped());
  }

  /** One to each rank in turn, so that a short sweep does not land on the first alone. */
  private void deal(List<Pool.Report> reports, Iterator<Integer> waiting) {
    int most = reports.stream().mapToInt(Pool.Report::idle).max().orElse(0);
    for (int turn = 0; turn < most; turn++) {
      for (int rank = 0; rank < reports.size(); rank++) {
        if (turn < reports.get(rank).idle() && waiting.hasNext()) {
          int run = waiting.next();
          if (rank == pool.rank()) {
            start(plan.point(run));
          }
        }
      }
    }
  }

  private void start(Point point) {
    busy++;
    Thread.ofPlatform().daemon().name("mote-sweep").start(() -> work(point));
  }

  private void work(Point point) {
    Optional<Result> result = Optional.empty();
    try {
      result = runner.run(point);
    } finally {
      ended.add(result);
    }
  }

  private List<Result> awaitResults() {
    List<Optional<Result>> batch = new ArrayList<>();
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
