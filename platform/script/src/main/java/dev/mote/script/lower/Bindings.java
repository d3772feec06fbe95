package dev.mote.script.lower;

import dev.mote.api.Particle;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Tells the lowering which JavaScript values are mote's own. */
public interface Bindings {
  /** The globals that compile to an operation of the kernel. */
  enum Intrinsic {
    RANDOM(0),
    GAUSSIAN(0),
    OUTSIDE(1),
    UNWRAPPED(1),
    DISTANCE(2),
    ADD(1),
    PARTICLE(1);

    final int arguments;

    Intrinsic(int arguments) {
      this.arguments = arguments;
    }
  }

  /** An object such as {@code params} or {@code world}, kept in Java and cheap to read. */
  interface LiveObject {
    /** A Double, Boolean, String, double[] or String[], or null if there is no such member. */
    @Nullable Object read(String member);
  }

  /** Which global this is, by identity, so that shadowing and aliases work. */
  @Nullable Intrinsic intrinsic(Value function);

  /** The particle behind a handle, or null for any other value. */
  @Nullable Particle handle(Value value);

  /** The Java side of {@code params} or {@code world}, or null for any other value. */
  @Nullable LiveObject live(Value value);

  /** {@code file:line} as the user should see it. */
  String place(String sourceName, int line);
}
