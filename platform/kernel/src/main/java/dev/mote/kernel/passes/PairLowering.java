package dev.mote.kernel.passes;

import dev.mote.api.Field;
import dev.mote.kernel.call.Effects;
import dev.mote.kernel.call.EntrySlots;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.passes.maths.RandomNumbers;
import dev.mote.kernel.recording.Recording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The loop over a block's neighbours. One neighbour meets all lanes at once, and a lane that it is
 * out of range for keeps every bit.
 */
final class PairLowering {
  /** A coordinate below this can be taken from any other without overflow. */
  private static final double REMOTE = 1e291;

  private final RowLowering outer;
  private final Graph graph;
  private final Loop loop;
  private final Iteration iteration;

  /** p − q on each axis. */
  private final List<Node> difference = new ArrayList<>();

  /** The sum of its squares, up to each axis. */
  private final List<Node> squaredUpTo = new ArrayList<>();

  private final Node squared;
  private final Node inRange;
  private final VisitNodes visit;
  private final Node failed;
  private Node failing;
  private Node deferred;

  /** With {@code apart}, pairs at r = 0 are left out, which is a cheaper test than that for p. */
  PairLowering(RowLowering outer, boolean apart, int excluded) {
    this.outer = outer;
    this.graph = outer.graph;
    this.iteration = outer.recording.iteration();
    this.loop = outer.rows.nest(outer.perLane ? Loop.Kind.LANE_NEIGHBOURS : Loop.Kind.NEIGHBOURS);
    // A sum that starts just below 0 is the same, but stays negative at r = 0.
    boolean signed = apart && iteration instanceof Iteration.InRange;
    Node sum = graph.number(-Double.MIN_NORMAL);
    for (int axis = 0; axis < outer.recording.dimensions(); axis++) {
      Node along = outer.own(Slots.site(axis)).minus(other(Slots.site(axis)));
      difference.add(along);
      sum = axis == 0 && !signed ? along.times(along) : along.timesPlus(along, sum);
      squaredUpTo.add(sum);
    }
    squared = sum;
    Node row = outer.rows.counter;
    Node ownRow = graph.make(Op.OWN_ROW, row);
    Node distinct =
        apart
            ? squared.above(0)
            : iteration.isListed()
                ? graph.truth(true)
                : ownRow.equalTo(graph.make(Op.OTHER_ROW, loop.counter)).not();
    Node near =
        switch (iteration) {
          case Iteration.InRange _ when signed ->
              squared.toBits().with(Op.BITS_BELOW, graph.make(Op.SQUARED_LIMIT).toBits());
          case Iteration.InRange _ -> squared.below(graph.make(Op.SQUARED_LIMIT)).and(distinct);
          case Iteration.InContact _ -> isRootBelow(range()).and(distinct);
          case Iteration.Listed _, Iteration.Walls _ ->
              entry(EntrySlots.TAG).above(-1).and(distinct);
          case Iteration.EachParticle _,
              Iteration.EachNewParticle _,
              Iteration.EachCell _,
              Iteration.EachLink _,
              Iteration.Turns _ ->
              throw new IllegalArgumentException("it has no pairs");
        };
    Node included = near;
    for (int index = 0; index < excluded; index++) {
      included =
          included.and(other(Slots.of(Field.ID)).equalTo(outer.own(Slots.excluded(index))).not());
    }
    inRange = included;
    // A pair that is out of range must still forget its memory.
    loop.effect(Op.GUARD, outer.recording.effects().memory().isEmpty() ? 0 : 1, inRange);

    // After a failure, a particle's other pairs can do harm only by looping for ever.
    failed = loop.carry(graph.number(0));
    failing = graph.truth(false);
    deferred = graph.number(0);
    Node present = outer.valid.and(inRange);
    if (outer.recording.loops() && !outer.recording.failures().isEmpty()) {
      present = present.and(failed.equalTo(0));
    }
    Node stream =
        RandomNumbers.stream(
            outer.own(Slots.of(Field.ID)),
            other(Slots.of(Field.ID)),
            outer.recording.effects().ownDraws());
    visit = new VisitNodes(loop, row, present, squared.sqrt(), stream);
  }

  /** Runs a callback that writes p. */
  void act() {
    Node[] before = carriedVariables();
    BodyLowering body = run(visit, before);
    outer.written().forEach((variable, slot) -> outer.output(slot, handOn(before, body, variable)));
    int index = 0;
    for (double initial : outer.recording.effects().memory().values()) {
      Node kept = inRange.select(body.variable(Recording.memory(index)), initial);
      storeEntry(EntrySlots.memory(index++), kept);
    }
    for (int axis = 0; iteration instanceof Iteration.Walls && axis < difference.size(); axis++) {
      storeEntry(
          EntrySlots.load(axis), change(outer.recording.effects().pushed(axis), before, body));
    }
    outputVirial(before, body);
  }

  /** The virial of what a callback has added to the force. */
  private void outputVirial(Node[] before, BodyLowering body) {
    BiFunction<Integer, Integer, Node> term =
        (along, force) -> change(Field.force(force), before, body).times(difference.get(along));
    outer.outputVirial(
        () ->
            sum(
                IntStream.range(0, difference.size())
                    .mapToObj(axis -> term.apply(axis, axis))
                    .reduce(graph.number(0), Node::plus)),
        term.andThen(this::sum));
  }

  /** What one pair has added to a field of p. */
  private Node change(Field field, Node[] before, BodyLowering body) {
    if (!outer.recording.writes().contains(field)) {
      return graph.number(0);
    }
    return body.variable(outer.variableOf(field)).minus(before[outer.variableOf(field)]);
  }

  /** Adds F/r·(p − q) to the force. The factor that all of p's pairs share is applied last. */
  void applyLaw() {
    LawSimplifier.Factored force = forceOverDistance(run(visit, outer.variables()));
    Node strength = inRange.select(force.rest(), 0);
    for (int axis = 0; axis < difference.size(); axis++) {
      Node sum = loop.carry(graph.number(0));
      Node total = loop.handOn(sum, strength.timesPlus(difference.get(axis), sum));
      // A remote particle's true neighbours share its coordinate, and the others may give 0·∞.
      Node none = total.equalTo(0).or(outer.own(Slots.site(axis)).abs().above(REMOTE));
      int slot = Slots.of(Field.force(axis));
      outer.output(slot, outer.own(slot).plus(none.select(0, total.times(force.shared()))));
      if (iteration instanceof Iteration.Walls) {
        storeEntry(
            EntrySlots.load(axis), strength.times(difference.get(axis)).times(force.shared()));
      }
    }
    outputVirial(strength, force.shared());
  }

  /**
   * The virial of a law, at one multiply-add for each element: the squared distance was summed axis
   * by axis, so the diagonal is the differences between the totals for its partial sums. A mask
   * would cost a fifth of a cheap law, so a particle that is 1e154 away makes it NaN.
   */
  private void outputVirial(Node strength, Node factor) {
    Map<Integer, Node> totals = new HashMap<>();
    Function<Integer, Node> upTo =
        axis ->
            totals.computeIfAbsent(
                axis,
                _ -> {
                  Node sum = loop.carry(graph.number(0));
                  Node total = loop.handOn(sum, strength.timesPlus(squaredUpTo.get(axis), sum));
                  return total.equalTo(0).select(0, total.times(factor));
                });
    outer.outputVirial(
        () -> upTo.apply(difference.size() - 1),
        (axis, _) -> axis == 0 ? upTo.apply(0) : upTo.apply(axis).minus(upTo.apply(axis - 1)));
  }

  void measure(boolean shift) {
    Node[] before = carriedVariables();
    BodyLowering body = run(visit, before);
    Node energy = graph.number(0);
    if (outer.recording.effects().isLaw()) {
      LawSimplifier.Factored force = forceOverDistance(body);
      Node strength = force.rest().times(force.shared());
      Function<Node, Node> total = area -> sum(squared.above(0).select(strength.times(area), 0));
      outer.outputVirial(
          () -> total.apply(squared),
          (along, axis) -> total.apply(difference.get(along).times(difference.get(axis))));
    } else {
      outer.written().keySet().forEach(variable -> handOn(before, body, variable));
      outputVirial(before, body);
    }
    if (outer.recording.effects().result() == Effects.Result.ENERGY) {
      energy = body.variable(Recording.RESULT);
      if (shift) {
        energy = energy.minus(run(visit.at(range()), before).variable(Recording.RESULT));
      }
    }
    outer.output(Slots.ENERGY, sum(weighted(energy)));
  }

  /** Reports the first failure of each particle, if the loop has left that to its end. */
  void reportFailures() {
    Node id = outer.own(Slots.of(Field.ID));
    Node first = loop.result(failed);
    for (int number = 0; !deferred.is(0) && number < outer.recording.failures().size(); number++) {
      outer.rows.effect(Op.FAIL, number, outer.valid.and(first.equalTo(number + 1)), id);
    }
  }

  private Node range() {
    int radius = Slots.of(Field.RADIUS);
    return iteration.isContact() ? outer.own(radius).plus(other(radius)) : graph.make(Op.RANGE);
  }

  /**
   * Whether the rounded √squared is below a length, without the slow root. That is so if the true
   * root is below the midpoint of the length and the double before it, which holds if squared is at
   * most their exact product. The sign of a fused multiply-add tells that, even if it underflows.
   */
  private Node isRootBelow(Node length) {
    if (!graph.fuses) {
      return squared.sqrt().below(length);
    }
    Node before = length.toBits().with(Op.BITS_ADD, -1).fromBits();
    Node room = before.timesPlus(length.abs(), squared.negated());
    return room.toBits()
        .with(Op.BITS_BELOW, Double.doubleToRawLongBits(Double.POSITIVE_INFINITY) + 1);
  }

  private Node other(int slot) {
    return iteration.isListed()
        ? entry(EntrySlots.copy(slot))
        : graph.make(Op.OTHER, slot, loop.counter);
  }

  private Node entry(int slot) {
    return graph.make(Op.ENTRY, slot, loop.counter);
  }

  private void storeEntry(int slot, Node value) {
    loop.effect(Op.STORE_ENTRY, slot, loop.counter, value);
  }

  private BodyLowering run(VisitNodes at, Node[] variables) {
    BodyLowering body = new BodyLowering(outer.recording, at, variables);
    failing = failing.or(body.failed());
    deferred =
        deferred.is(0)
            ? body.deferredFailure()
            : deferred.equalTo(0).select(body.deferredFailure(), deferred);
    loop.handOn(
        failed,
        outer.recording.loops()
            ? inRange.and(failing).select(1, failed)
            : inRange.and(failed.equalTo(0)).select(deferred, failed));
    return body;
  }

  private Node[] carriedVariables() {
    Node[] variables = outer.variables();
    outer.written().keySet().forEach(number -> variables[number] = loop.carry(variables[number]));
    for (int index = 0; index < outer.recording.effects().memory().size(); index++) {
      variables[Recording.memory(index)] = entry(EntrySlots.memory(index));
    }
    return variables;
  }

  private Node handOn(Node[] before, BodyLowering body, int variable) {
    return loop.handOn(before[variable], inRange.select(body.variable(variable), before[variable]));
  }

  private Node sum(Node term) {
    Node sum = loop.carry(graph.number(0));
    return loop.handOn(sum, inRange.select(sum.plus(term), sum));
  }

  private LawSimplifier.Factored forceOverDistance(BodyLowering body) {
    Node result = body.variable(Recording.RESULT);
    Node r = visit.distance();
    boolean potential = outer.recording.effects().result() == Effects.Result.ENERGY;
    LawSimplifier.Factored force =
        potential ? LawSimplifier.ofEnergy(result, r) : LawSimplifier.overDistance(result, r);
    return new LawSimplifier.Factored(force.shared(), weighted(force.rest()));
  }

  private Node weighted(Node term) {
    return outer.recording.effects().weighted() ? term.times(entry(EntrySlots.WEIGHT)) : term;
  }
}
