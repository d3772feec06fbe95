package dev.mote.kernel.lowering;

import dev.mote.api.Field;
import dev.mote.api.StageKind;
import dev.mote.kernel.Kernel;
import dev.mote.kernel.Slots;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Schedule;
import dev.mote.kernel.maths.Expansion;
import dev.mote.kernel.maths.Noise;
import dev.mote.kernel.recording.Recording;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The loop over rows: it loads a particle, runs the body or its pairs, and stores the outputs. */
public final class Frame {
  final Recording recording;
  final boolean perLane;
  final Graph graph = new Graph();
  final Loop rows = graph.top().nest(Loop.Kind.ROWS);

  /** The lanes that hold a particle. */
  final Node valid = graph.make(Op.OWN_ROW, rows.counter).below(graph.make(Op.END));

  private final Map<Integer, Node> outputs = new TreeMap<>();

  private Frame(Recording recording, boolean perLane) {
    this.perLane = perLane;
    this.recording = recording;
  }

  /** The scheduled graph of a kernel. */
  public static Graph lower(
      Recording recording, Kernel.Purpose purpose, boolean shift, boolean perLane) {
    StageKind kind = recording.kind();
    Frame frame = new Frame(recording, perLane);
    boolean measuring = purpose == Kernel.Purpose.MEASURE;
    if (measuring && !(kind.isPair() && kind.isForce())) {
      throw new IllegalArgumentException(kind.word() + " has no energy or virial to measure");
    } else if (kind.isPair()) {
      Pairs pairs = new Pairs(frame, kind.isLaw() && !measuring);
      if (measuring) {
        pairs.measure(shift);
      } else if (kind.isLaw()) {
        pairs.applyLaw();
      } else {
        pairs.act();
      }
      pairs.reportFailures();
    } else {
      frame.act();
    }
    frame.store();
    Schedule.finish(frame.graph, Expansion::of);
    return frame.graph;
  }

  Node own(int slot) {
    return graph.make(Op.OWN, slot, rows.counter);
  }

  /** The variables as the stage begins. */
  Node[] variables() {
    Node[] variables = new Node[recording.variables()];
    Arrays.fill(variables, graph.number(0));
    recording.fields().forEach((field, number) -> variables[number] = own(Slots.of(field)));
    return variables;
  }

  /** The output slot of each variable that an action or a force leaves behind. */
  Map<Integer, Integer> written() {
    Map<Integer, Integer> slots = new TreeMap<>();
    if (!recording.kind().isLaw()) {
      for (Field field : recording.writes()) {
        slots.put(variableOf(field), Slots.of(field));
      }
    }
    if (recording.removes()) {
      slots.put(Recording.REMOVED, Slots.REMOVED);
    }
    return slots;
  }

  int variableOf(Field field) {
    return Objects.requireNonNull(recording.fields().get(field));
  }

  void output(int slot, Node value) {
    outputs.put(slot, value);
  }

  private void act() {
    Node stream = Noise.stream(own(Slots.of(Field.ID)));
    Visit visit = new Visit(rows, rows.counter, valid, graph.number(Double.NaN), stream);
    Body body = new Body(recording, visit, variables());
    written().forEach((variable, slot) -> output(slot, body.variable(variable)));
    if (recording.kind() == StageKind.CULL) {
      output(Slots.REMOVED, body.variable(Recording.RESULT).equalTo(0).select(0, 1));
    } else if (recording.kind() == StageKind.TOTAL) {
      output(Slots.ENERGY, body.variable(Recording.RESULT));
    }
  }

  /** Every value comes before the first store, since an output may be an input too. */
  private void store() {
    outputs.values().forEach(rows::pin);
    outputs.forEach((slot, value) -> rows.effect(Op.STORE, slot, rows.counter, value));
  }
}
