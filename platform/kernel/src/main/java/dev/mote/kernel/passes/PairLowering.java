package dev.mote.kernel.passes;

import dev.mote.api.Field;
import dev.mote.kernel.call.Effects;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.passes.maths.RandomNumbers;
import dev.mote.kernel.recording.Recording;
import java.util.ArrayList;
import java.util.List;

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

  /** p − q on each axis. */
  private final List<Node> difference = new ArrayList<>();

  private final Node squared;
  private final Node inRange;
  private final VisitNodes visit;
  private final Node failed;
  private Node failing;
  private Node deferred;

  /** With {@code apart}, pairs at r = 0 are left out, which is a cheaper test than that for p. */
  PairLowering(RowLowering outer, boolean apart) {
    this.outer = outer;
    this.graph = outer.graph;
    this.loop = outer.rows.nest(outer.perLane ? Loop.Kind.LANE_NEIGHBOURS : Loop.Kind.NEIGHBOURS);
    // A sum that starts just below 0 is the same, but stays negative at r = 0.
    boolean signed = apart && outer.recording.iteration() instanceof Iteration.InRange;
    Node sum = graph.number(-Double.MIN_NORMAL);
    for (int axis = 0; axis < outer.recording.dimensions(); axis++) {
      Node along = outer.own(Slots.site(axis)).minus(other(Slots.site(axis)));
      difference.add(along);
      sum = axis == 0 && !signed ? along.times(along) : along.timesPlus(along, sum);
    }
    squared = sum;
    Node row = outer.rows.counter;
    Node ownRow = graph.make(Op.OWN_ROW, row);
    Node distinct =
        apart ? squared.above(0) : ownRow.equalTo(graph.make(Op.OTHER_ROW, loop.counter)).not();
    inRange =
        switch (outer.recording.iteration()) {
          case Iteration.InRange _ when signed ->
              squared.toBits().with(Op.BITS_BELOW, graph.make(Op.SQUARED_LIMIT).toBits());
          case Iteration.InRange _ -> squared.below(graph.make(Op.SQUARED_LIMIT)).and(distinct);
          case Iteration.InContact _ -> squared.sqrt().below(range()).and(distinct);
          case Iteration.Listed listed -> {
            Node own = ownRow.equalTo(graph.make(Op.OTHER, listed.ownerSlot(), loop.counter));
            yield apart ? own.and(distinct) : own;
          }
          case Iteration.EachParticle _,
              Iteration.EachNewParticle _,
              Iteration.EachCell _,
              Iteration.Turns _ ->
              throw new IllegalArgumentException("it has no pairs");
        };
    loop.effect(Op.GUARD, 0, inRange);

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
    }
  }

  void measure(boolean shift) {
    Node[] before = carriedVariables();
    BodyLowering body = run(visit, before);
    Node energy = graph.number(0);
    Node virial = graph.number(0);
    if (outer.recording.effects().isLaw()) {
      LawSimplifier.Factored force = forceOverDistance(body);
      virial = squared.above(0).select(force.rest().times(force.shared()).times(squared), 0);
    } else {
      outer.written().keySet().forEach(variable -> handOn(before, body, variable));
      for (int axis = 0; axis < difference.size(); axis++) {
        if (outer.recording.writes().contains(Field.force(axis))) {
          int variable = outer.variableOf(Field.force(axis));
          Node change = body.variable(variable).minus(before[variable]);
          virial = virial.plus(change.times(difference.get(axis)));
        }
      }
    }
    if (outer.recording.effects().result() == Effects.Result.ENERGY) {
      energy = body.variable(Recording.RESULT);
      if (shift) {
        energy = energy.minus(run(visit.at(range()), before).variable(Recording.RESULT));
      }
    }
    outer.output(Slots.ENERGY, sum(energy));
    outer.output(Slots.VIRIAL, sum(virial));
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
    return outer.recording.iteration() instanceof Iteration.InContact
        ? outer.own(radius).plus(other(radius))
        : graph.make(Op.RANGE);
  }

  private Node other(int slot) {
    return graph.make(Op.OTHER, outer.recording.iteration().other(slot), loop.counter);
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
    return LawSimplifier.overDistance(potential ? Derivative.of(result, r).negated() : result, r);
  }
}
