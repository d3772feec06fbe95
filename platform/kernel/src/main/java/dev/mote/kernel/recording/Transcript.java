package dev.mote.kernel.recording;

import dev.mote.kernel.call.HostCall;
import dev.mote.kernel.ir.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A recording's steps as text, with the kinds of its calls. Two with the same text differ only in
 * what a kernel is handed when it runs: the uniforms, tables, functions and outputs.
 */
public final class Transcript {
  private final Recording recording;
  private final StringBuilder text = new StringBuilder();
  private final Map<Term, Integer> terms = new HashMap<>();

  private Transcript(Recording recording) {
    this.recording = recording;
  }

  public static String of(Recording recording) {
    Transcript transcript = new Transcript(recording);
    transcript.write(recording.body());
    return transcript.text.toString();
  }

  private void write(Region region) {
    text.append(region.repeats ? '[' : '(');
    for (Step step : region.steps) {
      switch (step) {
        case Term term -> {
          terms.put(term, terms.size());
          write(term.op.name(), term.detail, term.operands);
          if (term.op == Op.HOST) {
            write(recording.calls().get((int) term.detail));
          }
        }
        case Step.Assign assign -> write("set", assign.variable(), List.of(assign.value()));
        case Step.When when -> {
          write("when", 0, List.of(when.condition()));
          write(when.then());
          write(when.otherwise());
        }
        case Step.Enter enter -> write(enter.region());
        case Step.Exit exit -> write("exit", exit.region().depth, List.of());
        case Step.Effect effect -> write(effect.op().name(), effect.number(), effect.values());
      }
    }
    text.append(')');
  }

  private void write(HostCall call) {
    switch (call) {
      case HostCall.FieldRead read -> write(read.sure() ? "own" : "field", read.field(), List.of());
      case HostCall.FieldWrite change ->
          write(change.atBirth() ? "birth" : "write", change.field(), List.of());
      case HostCall.Result result -> write("result", result.site(), List.of());
      case HostCall.Given _ -> write("given", call.mayChangeParticles() ? 1 : 0, List.of());
      case HostCall.Existence _ -> write("existence", 0, List.of());
      default -> write("other", 0, List.of());
    }
  }

  private void write(String word, long number, List<Term> operands) {
    text.append(word).append(' ').append(number);
    for (Term operand : operands) {
      text.append(' ').append(terms.get(operand));
    }
    text.append(';');
  }
}
