package dev.mote.script.lower;

import dev.mote.api.expr.Code;
import dev.mote.script.lower.ControlFlow.DeadEnd;
import dev.mote.script.lower.symbolic.Deferred;
import dev.mote.script.lower.symbolic.DeferredCode;
import dev.mote.script.lower.symbolic.LocalSlot;
import dev.mote.script.lower.symbolic.Symbolic;
import dev.mote.script.lower.symbolic.Symbolic.Body;
import dev.mote.script.lower.symbolic.Symbolic.Builtin;
import dev.mote.script.lower.symbolic.Symbolic.Case;
import dev.mote.script.lower.symbolic.Symbolic.Choice;
import dev.mote.script.lower.symbolic.Symbolic.Closure;
import dev.mote.script.lower.symbolic.Symbolic.Layout;
import dev.mote.script.lower.symbolic.Symbolic.Local;
import dev.mote.script.lower.symbolic.Symbolic.Num;
import dev.mote.script.lower.symbolic.SymbolicBool;
import dev.mote.script.lower.symbolic.SymbolicMath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A loop that is not unrolled. Variables carry values between iterations and out of the loop. */
final class RuntimeLoop {
  /** The variables of one slot: a payload for each sort, and which sort it holds. */
  private record Carrier(
      List<Symbolic> sorts, List<Deferred<Code.Variable>> payloads, Deferred<Code.Variable> tag) {}

  private final Translation translation;
  private final DeferredCode deferred;
  private final SymbolicMath math;
  private final ValueMerger merger;
  private final ControlFlow.Path entry;
  private final Map<LocalSlot, Map<Object, Symbolic>> carried;
  private final int start;
  private final List<Runnable> before = new ArrayList<>();
  private final List<Runnable> body = new ArrayList<>();
  private final List<Runnable> after = new ArrayList<>();
  private final List<ControlFlow.Jump> exits = new ArrayList<>();
  private final Map<Num, Deferred<Code.Variable>> readAtHead = new HashMap<>();
  private final Deferred<Code.Variable> exitTaken;
  private Code.@Nullable Label label;

  /** Takes the slots that a turn is known to change, each with a term of every sort it may hold. */
  RuntimeLoop(
      Translation translation,
      ControlFlow.Path entry,
      Map<LocalSlot, Map<Object, Symbolic>> carried) {
    this.translation = translation;
    this.deferred = translation.deferred;
    this.math = translation.math;
    this.merger = translation.merger;
    this.entry = entry;
    this.carried = carried;
    this.start = deferred.serial();
    Num zero = math.number(0);
    this.exitTaken = deferred.into(before, () -> translation.deferred.variable(zero));
  }

  /** Records the loop; or, if a turn changes more than is carried, adds that and gives false. */
  boolean record(Runnable turn) {
    if (!deferred.into(body, () -> recordTurn(turn))) {
      return false;
    }
    deferred.append(before);
    deferred.effect(entry.live(), () -> translation.code.loop(this::emit));
    deferred.append(after);
    ControlFlow flow = translation.flow;
    Num taken = deferred.read(exitTaken);
    for (int i = 0; i < exits.size(); i++) {
      ControlFlow.Path path = exits.get(i).path();
      SymbolicBool live =
          exits.size() == 1 ? entry.live() : math.and(entry.live(), math.equal(taken, i));
      Symbolic value = flow.resume(new ControlFlow.Path(live, path.slots(), path.value()));
      DeadEnd _ = flow.jump(exits.get(i).target(), value);
    }
    return true;
  }

  private void emit(Code.Label end) {
    label = end;
    body.forEach(Runnable::run);
  }

  private boolean recordTurn(Runnable turn) {
    ControlFlow flow = translation.flow;
    flow.resume(entry);
    Map<LocalSlot, Carrier> carriers = new LinkedHashMap<>();
    carried.forEach((slot, sorts) -> {
      Symbolic initial = flow.get(slot);
      Carrier carrier = deferred.into(before, () -> declare(List.copyOf(sorts.values()), initial));
      carriers.put(slot, carrier);
      flow.set(slot, load(carrier));
    });
    ControlFlow.Path back = flow.inside(this, turn);
    if (back == null) {
      return true;
    }
    if (widen(back)) {
      return false;
    }
    carriers.forEach(
        (slot, carrier) -> store(carrier, Objects.requireNonNull(back.slots().get(slot))));
    return true;
  }

  private boolean widen(ControlFlow.Path back) {
    boolean widened = false;
    for (Map.Entry<LocalSlot, Symbolic> first : entry.slots().entrySet()) {
      Symbolic last = Objects.requireNonNull(back.slots().get(first.getKey()));
      if (!SymbolicMath.same(first.getValue(), last)) {
        Map<Object, Symbolic> sorts =
            carried.computeIfAbsent(first.getKey(), _ -> new LinkedHashMap<>());
        for (Symbolic term : List.of(first.getValue(), last)) {
          for (Case one : merger.cases(term)) {
            if (isNew(one.term())) {
              throw translation.refuse(
                  "it keeps a new object or function from one turn of a loop to the next");
            }
            widened |= sorts.putIfAbsent(ValueMerger.sort(one.term()), one.term()) == null;
          }
        }
      }
    }
    return widened;
  }

  /** Whether a turn made it. The next turn's would be another, but would share its slots. */
  private boolean isNew(Symbolic term) {
    Set<LocalSlot> old = entry.slots().keySet();
    return switch (term) {
      case Local local -> !old.contains(local.layout());
      case Layout layout -> !old.containsAll(layout.slots().values());
      case Closure closure -> !old.contains(closure.marker());
      case Builtin(FoundArray found, var _) -> !old.contains(found.marker);
      default -> false;
    };
  }

  private Carrier declare(List<Symbolic> sorts, Symbolic initial) {
    Num zero = math.number(0);
    Carrier carrier =
        new Carrier(
            sorts,
            sorts.stream().map(_ -> deferred.variable(zero)).toList(),
            deferred.variable(zero));
    store(carrier, initial);
    return carrier;
  }

  private void store(Carrier carrier, Symbolic term) {
    List<Object> sorts = carrier.sorts().stream().map(ValueMerger::sort).toList();
    Num tag = math.number(0);
    for (Case one : merger.cases(term)) {
      int index = sorts.indexOf(ValueMerger.sort(one.term()));
      tag = math.select(one.when(), math.number(index), tag);
      Num payload = merger.payload(one.term());
      if (payload != null) {
        deferred.assign(carrier.payloads().get(index), payload);
      }
    }
    deferred.assign(carrier.tag(), tag);
  }

  private Symbolic load(Carrier carrier) {
    Num tag = deferred.read(carrier.tag());
    List<Case> cases = new ArrayList<>();
    for (int i = 0; i < carrier.sorts().size(); i++) {
      Symbolic term = carrier.sorts().get(i);
      if (merger.payload(term) != null) {
        Num payload = deferred.read(carrier.payloads().get(i));
        readAtHead.put(payload, carrier.payloads().get(i));
        term = merger.withPayload(term, payload);
      }
      cases.add(new Case(math.equal(tag, i), term));
    }
    return ValueMerger.of(cases);
  }

  /** Leaves the loop on a path. Its jump is made again after the loop, with the values saved. */
  void exit(ControlFlow.Jump jump) {
    ControlFlow.Path path = jump.path();
    List<Runnable> leaving = new ArrayList<>();
    Map<LocalSlot, Symbolic> slots = new LinkedHashMap<>(path.slots());
    Symbolic value =
        deferred.into(
            leaving,
            () -> {
              slots.replaceAll((_, term) -> save(term));
              deferred.assign(exitTaken, math.number(exits.size()));
              return save(path.value());
            });
    leaving.add(() -> Objects.requireNonNull(label).exit());
    deferred.effect(path.live(), () -> leaving.forEach(Runnable::run));
    exits.add(new ControlFlow.Jump(jump.target(), new ControlFlow.Path(path.live(), slots, value)));
  }

  private Symbolic save(Symbolic term) {
    if (term instanceof Choice choice) {
      return new Choice(
          choice.cases().stream()
              .map(one -> new Case((SymbolicBool) save(one.when()), save(one.term())))
              .toList());
    }
    if (term instanceof SymbolicBool truth && truth.condition().serial() <= start) {
      return term;
    }
    Num payload = merger.payload(term);
    if (payload == null) {
      return term;
    }
    if (payload.expr().serial() <= start) {
      return term instanceof Body
          ? deferred.into(after, () -> merger.withPayload(term, payload))
          : term;
    }
    Deferred<Code.Variable> variable = variableWith(payload);
    return deferred.into(after, () -> merger.withPayload(term, deferred.read(variable)));
  }

  private Deferred<Code.Variable> variableWith(Num payload) {
    Deferred<Code.Variable> variable = readAtHead.get(payload);
    if (variable == null) {
      variable = deferred.into(before, () -> deferred.variable(math.number(0)));
      deferred.assign(variable, payload);
    }
    return variable;
  }

  /** Gives an action that forgets the exits made from now on. */
  Runnable mark() {
    int size = exits.size();
    return () -> exits.subList(size, exits.size()).clear();
  }
}
