package dev.mote.kernel.backend.jvm;

import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Type;
import java.lang.classfile.TypeKind;

/** The instructions for values of one form: plain, or in vectors. */
interface Emitter {
  /** The kind of local variable that holds such a value. */
  TypeKind kind(Type type);

  /** Pushes a node's value, computed from its operands, or performs a store. */
  void compute(Node node);

  /**
   * Tells the JVM what the number on the stack is, which it cannot see of one that a loop carries.
   */
  default void narrow() {}

  /** Turns the boolean on the stack into whether it holds in any lane. */
  void any();

  /** Copies a node's value to scratch, as numbers. */
  void save(Node node, LocalVariables.Spot spot);

  /** Pushes what {@link #save} left. */
  void restore(Type type, LocalVariables.Spot spot);
}
