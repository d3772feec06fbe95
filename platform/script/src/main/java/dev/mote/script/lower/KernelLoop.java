package dev.mote.script.lower;

import dev.mote.api.expr.Code;
import dev.mote.script.lower.Flow.DeadEnd;
import dev.mote.script.lower.Term.Body;
import dev.mote.script.lower.Term.Case;
import dev.mote.script.lower.Term.Choice;
import dev.mote.script.lower.Term.Closure;
import dev.mote.script.lower.Term.Layout;
import dev.mote.script.lower.Term.Local;
import dev.mote.script.lower.Term.Num;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One attempt at a loop in the kernel. Values enter a turn, and leave the loop, in variables. */
final class KernelLoop {
  /** The variables of one cell: a payload for each sort, and which sort it holds. */
  private record Carrier(
      List<Term> sorts, List<Recorded<Code.Variable>> payloads, Recorded<Code.Variable> tag) {}

  private final Translation translation;
  private final Tape tape;
  private final Algebra algebra;
  private final Choices choices;
  private final Flow.Path entry;
  private final Map<Cell, Map<Object, Term>> carried;
  private final int start;
  private final List<Runnable> before = new ArrayList<>();
  private final List<Runnable> body = new ArrayList<>();
  private final List<Runnable> after = new ArrayList<>();
  private final List<Flow.Jump> exits = new ArrayList<>();
  private final Map<Num, Recorded<Code.Variable>> readAtHead = new HashMap<>();
  private final Recorded<Code.Variable> exitTaken;
  private Code.@Nullable Label label;

  /** Takes the cells that a turn is known to change, each with a term of every sort it may hold. */
  KernelLoop(Translation translation, Flow.Path entry, Map<Cell, Map<Object, Term>> carried) {
    this.translation = translation;
    this.tape = translation.tape();
    this.algebra = translation.algebra();
    this.choices = translation.choices();
    this.entry = entry;
    this.carried = carried;
    this.start = tape.serial();
    Num zero = algebra.number(0);
    this.exitTaken = tape.into(before, () -> translation.tape().variable(zero));
  }

  /** Records the loop; or, if a turn changes more than is carried, adds that and gives false. */
  boolean record(Runnable turn) {
    if (!tape.into(body, () -> recordTurn(turn))) {
      return false;
    }
    tape.append(before);
    tape.effect(entry.live(), () -> translation.code().loop(this::play));
    tape.append(after);
    Flow flow = translation.flow();
    Num taken = tape.read(exitTaken);
    for (int i = 0; i < exits.size(); i++) {
      Flow.Path path = exits.get(i).path();
      Truth live =
          exits.size() == 1 ? entry.live() : algebra.and(entry.live(), algebra.equal(taken, i));
      Term value = flow.resume(new Flow.Path(live, path.cells(), path.value()));
      DeadEnd _ = flow.jump(exits.get(i).target(), value);
    }
    return true;
  }

  private void play(Code.Label end) {
    label = end;
    body.forEach(Runnable::run);
  }

  private boolean recordTurn(Runnable turn) {
    Flow flow = translation.flow();
    flow.resume(entry);
    Map<Cell, Carrier> carriers = new LinkedHashMap<>();
    carried.forEach((cell, sorts) -> {
      Term initial = flow.get(cell);
      Carrier carrier = tape.into(before, () -> declare(List.copyOf(sorts.values()), initial));
      carriers.put(cell, carrier);
      flow.set(cell, load(carrier));
    });
    Flow.Path back = flow.inside(this, turn);
    if (back == null) {
      return true;
    }
    if (widen(back)) {
      return false;
    }
    carriers.forEach(
        (cell, carrier) -> store(carrier, Objects.requireNonNull(back.cells().get(cell))));
    return true;
  }

  private boolean widen(Flow.Path back) {
    boolean widened = false;
    for (Map.Entry<Cell, Term> first : entry.cells().entrySet()) {
      Term last = Objects.requireNonNull(back.cells().get(first.getKey()));
      if (!Algebra.same(first.getValue(), last)) {
        Map<Object, Term> sorts =
            carried.computeIfAbsent(first.getKey(), _ -> new LinkedHashMap<>());
        for (Term term : List.of(first.getValue(), last)) {
          for (Case one : choices.cases(term)) {
            if (isNew(one.term())) {
              throw translation.refuse(
                  "it keeps a new object or function from one turn of a loop to the next");
            }
            widened |= sorts.putIfAbsent(Choices.sort(one.term()), one.term()) == null;
          }
        }
      }
    }
    return widened;
  }

  /** Whether a turn made it. The next turn's would be another, but would share its cells. */
  private boolean isNew(Term term) {
    Set<Cell> old = entry.cells().keySet();
    return switch (term) {
      case Local local -> !old.contains(local.layout());
      case Layout layout -> !old.containsAll(layout.cells().values());
      case Closure closure -> !old.contains(closure.birth());
      default -> false;
    };
  }

  private Carrier declare(List<Term> sorts, Term initial) {
    Num zero = algebra.number(0);
    Carrier carrier =
        new Carrier(
            sorts, sorts.stream().map(_ -> tape.variable(zero)).toList(), tape.variable(zero));
    store(carrier, initial);
    return carrier;
  }

  private void store(Carrier carrier, Term term) {
    List<Object> sorts = carrier.sorts().stream().map(Choices::sort).toList();
    Num tag = algebra.number(0);
    for (Case one : choices.cases(term)) {
      int index = sorts.indexOf(Choices.sort(one.term()));
      tag = algebra.select(one.when(), algebra.number(index), tag);
      Num payload = choices.payload(one.term());
      if (payload != null) {
        tape.assign(carrier.payloads().get(index), payload);
      }
    }
    tape.assign(carrier.tag(), tag);
  }

  private Term load(Carrier carrier) {
    Num tag = tape.read(carrier.tag());
    List<Case> cases = new ArrayList<>();
    for (int i = 0; i < carrier.sorts().size(); i++) {
      Term term = carrier.sorts().get(i);
      if (choices.payload(term) != null) {
        Num payload = tape.read(carrier.payloads().get(i));
        readAtHead.put(payload, carrier.payloads().get(i));
        term = choices.withPayload(term, payload);
      }
      cases.add(new Case(algebra.equal(tag, i), term));
    }
    return Choices.of(cases);
  }

  /** Leaves the loop on a path. Its jump is made again after the loop, with the values saved. */
  void exit(Flow.Jump jump) {
    Flow.Path path = jump.path();
    List<Runnable> leaving = new ArrayList<>();
    Map<Cell, Term> cells = new LinkedHashMap<>(path.cells());
    Term value =
        tape.into(
            leaving,
            () -> {
              cells.replaceAll((_, term) -> save(term));
              tape.assign(exitTaken, algebra.number(exits.size()));
              return save(path.value());
            });
    leaving.add(() -> Objects.requireNonNull(label).exit());
    tape.effect(path.live(), () -> leaving.forEach(Runnable::run));
    exits.add(new Flow.Jump(jump.target(), new Flow.Path(path.live(), cells, value)));
  }

  private Term save(Term term) {
    if (term instanceof Choice choice) {
      return new Choice(
          choice.cases().stream()
              .map(one -> new Case((Truth) save(one.when()), save(one.term())))
              .toList());
    }
    if (term instanceof Truth truth && truth.condition().serial() <= start) {
      return term;
    }
    Num payload = choices.payload(term);
    if (payload == null) {
      return term;
    }
    if (payload.expr().serial() <= start) {
      return term instanceof Body
          ? tape.into(after, () -> choices.withPayload(term, payload))
          : term;
    }
    Recorded<Code.Variable> variable = variableWith(payload);
    return tape.into(after, () -> choices.withPayload(term, tape.read(variable)));
  }

  private Recorded<Code.Variable> variableWith(Num payload) {
    Recorded<Code.Variable> variable = readAtHead.get(payload);
    if (variable == null) {
      variable = tape.into(before, () -> tape.variable(algebra.number(0)));
      tape.assign(variable, payload);
    }
    return variable;
  }

  /** Gives an action that forgets the exits made from now on. */
  Runnable mark() {
    int size = exits.size();
    return () -> exits.subList(size, exits.size()).clear();
  }
}
