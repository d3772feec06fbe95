package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;

import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Type;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives registers to the values in one run of nodes. When none is free, the value that is needed
 * last goes to its home in the frame. Values from outside start there, unless they are pinned.
 */
final class RegisterAllocator {
  /** Of vectors and masks together. */
  static final int COUNT = 40;

  private static final int NEVER = Integer.MAX_VALUE;

  private final VectorUnit unit;
  private final Map<Node, Integer> pins;
  private final BitSet touched;
  private final @Nullable Node[] held = new Node[COUNT];
  private final BitSet pinned = new BitSet();
  private final BitSet unsaved = new BitSet();

  /** The registers that the present node has been given. */
  private final BitSet locked = new BitSet();

  /** The positions at which each value is read, in order. */
  private final Map<Node, ArrayDeque<Integer>> uses = new HashMap<>();

  /** By its next value: a carried one whose register that should take. */
  private final Map<Node, Node> successors = new HashMap<>();

  private int position = -1;

  /**
   * Starts before the first node.
   *
   * @param kept the values that are read after the last node, besides those that are carried on
   * @param touched where it notes each register that it gives out
   */
  RegisterAllocator(
      VectorUnit unit,
      List<Node> nodes,
      List<Node> carried,
      List<Node> kept,
      Map<Node, Integer> pins,
      BitSet touched) {
    this.unit = unit;
    this.pins = pins;
    this.touched = touched;
    pins.forEach((value, register) -> held[register] = value);
    pins.values().forEach(pinned::set);
    for (int index = 0; index < nodes.size(); index++) {
      for (Node value : VectorValues.readBy(nodes.get(index))) {
        noteUse(value, index);
      }
    }
    kept.forEach(value -> noteUse(VectorValues.of(value), nodes.size()));
    for (Node value : carried) {
      noteUse(VectorValues.next(value), nodes.size());
      successors.put(VectorValues.next(value), value);
    }
  }

  /** Another for some nodes that run before the first of these, with the same pins. */
  RegisterAllocator before(List<Node> nodes) {
    return new RegisterAllocator(unit, nodes, List.of(), List.of(), pins, touched);
  }

  private void noteUse(Node value, int at) {
    uses.computeIfAbsent(value, _ -> new ArrayDeque<>()).add(at);
  }

  /** The first position at which a value is read, from some position on. */
  private int nextUse(Node value, int from) {
    ArrayDeque<Integer> positions = uses.get(value);
    while (positions != null && !positions.isEmpty() && positions.getFirst() < position) {
      positions.removeFirst();
    }
    for (int use : positions == null ? List.<Integer>of() : positions) {
      if (use >= from) {
        return use;
      }
    }
    return NEVER;
  }

  /** Goes on to the next node. */
  void advance() {
    unlock();
    position++;
    release(position);
  }

  /** Says that the registers given out so far have been used. */
  void unlock() {
    locked.clear();
  }

  private void release(int from) {
    for (int register = 0; register < COUNT; register++) {
      Node value = held[register];
      if (value != null && !pinned.get(register) && nextUse(value, from) == NEVER) {
        held[register] = null;
        unsaved.clear(register);
      }
    }
  }

  private int find(Node value) {
    for (int register = 0; register < COUNT; register++) {
      if (value.equals(held[register])) {
        return register;
      }
    }
    return -1;
  }

  /** Call it before the first node. */
  boolean isReadOnce(Node value) {
    ArrayDeque<Integer> positions = uses.get(value);
    return positions != null && positions.size() == 1;
  }

  boolean holds(Node node) {
    return find(VectorValues.of(node)) >= 0;
  }

  /** Where a value is. Only on AVX-512 must a boolean be in a register to be used. */
  Operand operand(Node node) {
    return holds(node) ? register(read(node)) : unit.frame.home(VectorValues.of(node));
  }

  /** Loads a value if it is in no register. */
  int read(Node node) {
    Node value = VectorValues.of(node);
    int register = find(value);
    if (register < 0) {
      register = take(value, new BitSet());
      unit.load(register, unit.frame.home(value));
    }
    locked.set(register);
    return register;
  }

  /** The register for a node's result, which may be that of an operand that is not read again. */
  int write(Node value) {
    release(position + 1);
    Node carried = successors.get(value);
    int register =
        carried == null || nextUse(carried, position + 1) != NEVER
            ? -1
            : pins.getOrDefault(carried, -1);
    if (register < 0) {
      register = take(value, locked);
    }
    held[register] = value;
    unsaved.set(register);
    locked.set(register);
    return register;
  }

  /** The same for several values that one run of instructions gives, in registers of their own. */
  int[] writeAll(List<Node> values) {
    int[] targets = new int[values.size()];
    for (int index = 0; index < targets.length; index++) {
      targets[index] = take(values.get(index), new BitSet());
      unsaved.set(targets[index]);
      locked.set(targets[index]);
    }
    return targets;
  }

  /**
   * Whether the present node may be worked out in the register of a value, given that its only
   * reader will then need that value no more.
   */
  boolean mayOverwrite(Node old, Node node, Node reader) {
    int register = find(old);
    int reading = nextUse(node, position + 1);
    return register >= 0
        && nextUse(old, position + 1) == reading
        && nextUse(old, reading + 1) == NEVER
        && (!pinned.get(register) || old.equals(successors.get(reader)));
  }

  /** Says that the register of a value that is needed no more holds another now. */
  void rename(Node old, Node value) {
    int register = read(old);
    held[register] = value;
    unsaved.set(register);
  }

  private int take(Node value, BitSet preferred) {
    boolean booleans = value.type == Type.BOOLEAN;
    int best = -1;
    long bestScore = -1;
    for (int register = unit.firstFree(booleans); register < unit.endOfFree(booleans); register++) {
      Node other = held[register];
      long score =
          other == null
              ? (preferred.get(register) ? Long.MAX_VALUE : Long.MAX_VALUE - 1)
              : pinned.get(register) || locked.get(register) ? -1 : nextUse(other, position);
      if (score > bestScore) {
        best = register;
        bestScore = score;
      }
    }
    save(best);
    held[best] = value;
    touched.set(best);
    return best;
  }

  private void save(int register) {
    if (unsaved.get(register)) {
      unit.store(unit.frame.home(Objects.requireNonNull(held[register])), register);
      unsaved.clear(register);
    }
  }

  /** Stores a value in its home, unless it is there already. */
  void export(Node value) {
    if (holds(value)) {
      save(find(value));
    }
  }

  /** Frees all registers for an inner loop. A loop that has one pins nothing. */
  void flush() {
    for (int register = 0; register < COUNT; register++) {
      save(register);
      held[register] = null;
    }
  }

  /** Copies a value to memory without changing what any register holds. */
  void copy(Operand.Memory target, Node node) {
    int register = find(VectorValues.of(node));
    if (register < 0) {
      unit.load(0, unit.frame.home(VectorValues.of(node)));
    }
    unit.store(target, Math.max(0, register));
  }

  IntStream inUse() {
    return IntStream.range(0, COUNT).filter(register -> held[register] != null);
  }

  /** Gives each carried value its next one. All change at once, since one may take another's. */
  void carryOn(List<Node> carried) {
    Map<Node, Operand.Memory> copies = new HashMap<>();
    for (Node value : carried) {
      Node next = VectorValues.next(value);
      if (!next.equals(value) && carried.contains(next)) {
        copies.put(value, unit.frame.allocate(1));
        copy(Objects.requireNonNull(copies.get(value)), next);
      }
    }
    for (Node value : carried) {
      Operand source = copies.get(value);
      source = source == null ? operand(VectorValues.next(value)) : source;
      Integer register = pins.get(value);
      if (register != null) {
        unit.load(register, source);
      } else if (!VectorValues.next(value).equals(value)) {
        unit.load(0, source);
        unit.store(unit.frame.home(value), 0);
      }
    }
  }
}
