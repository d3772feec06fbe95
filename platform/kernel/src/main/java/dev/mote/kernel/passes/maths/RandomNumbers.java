package dev.mote.kernel.passes.maths;

import dev.mote.kernel.call.Draws;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;

/** {@link Draws}, in a graph. */
public final class RandomNumbers {
  private RandomNumbers() {}

  /** The stream of one particle. */
  public static Node stream(Node id) {
    return absorb(id.graph().make(Op.RANDOM_KEY), id);
  }

  /** The stream of a pair, or of one side of it. */
  public static Node stream(Node id, Node otherId, boolean own) {
    return own ? absorb(stream(id), otherId) : stream(id).with(Op.BITS_ADD, stream(otherId));
  }

  public static Node uniform(Node stream, Node draw) {
    return fraction(absorb(stream, draw));
  }

  public static Node gaussian(Node stream, Node draw) {
    Node bits = absorb(stream, draw);
    Node radius =
        Polynomials.logOfNormal(draw.graph().number(1).minus(fraction(bits))).times(-2).sqrt();
    return radius.times(
        Polynomials.cosineOfTurn(fraction(mix(bits.with(Op.BITS_ADD, Draws.STRIDE)))));
  }

  private static Node absorb(Node state, Node whole) {
    Node stride = whole.plus(Rounding.SHIFTER).toBits().with(Op.BITS_MULTIPLY, Draws.STRIDE);
    return mix(state.with(Op.BITS_ADD, stride));
  }

  private static Node mix(Node bits) {
    Node first = fold(bits, 30).with(Op.BITS_MULTIPLY, Draws.FIRST_MULTIPLIER);
    return fold(fold(first, 27).with(Op.BITS_MULTIPLY, Draws.SECOND_MULTIPLIER), 31);
  }

  private static Node fold(Node bits, int shift) {
    return bits.with(Op.BITS_XOR, bits.with(Op.SHIFT_RIGHT, shift));
  }

  private static Node fraction(Node bits) {
    long one = Double.doubleToRawLongBits(1);
    return bits.with(Op.SHIFT_RIGHT, 12).with(Op.BITS_OR, one).fromBits().minus(1);
  }
}
