package dev.mote.kernel.codegen;

import static dev.mote.kernel.Simd.WIDTH;

import dev.mote.kernel.Uniforms;
import dev.mote.kernel.Workspace;
import java.util.Arrays;

/**
 * What generated code calls to work lane by lane. The operands lie at the start of scratch, a
 * vector each, and the result replaces the first.
 */
final class Lanes {
  /** 0, 1, 2, … */
  static final double[] NUMBERS = new double[WIDTH];

  static {
    Arrays.setAll(NUMBERS, lane -> lane);
  }

  private Lanes() {}

  static void call(double[] scratch, int operator) {
    for (int lane = 0; lane < WIDTH; lane++) {
      double a = scratch[WIDTH + lane];
      scratch[lane] = Scalars.call(scratch[lane] != 0, a, scratch[2 * WIDTH + lane], operator);
    }
  }

  static void rowOf(double[] scratch, Uniforms uniforms) {
    for (int lane = 0; lane < WIDTH; lane++) {
      scratch[lane] = Scalars.rowOf(uniforms, scratch[lane] != 0, scratch[WIDTH + lane]);
    }
  }

  static void add(Workspace workspace, int lanes, int call, int operands) {
    double[] scratch = workspace.scratch;
    for (int lane = 0; lane < lanes; lane++) {
      if (scratch[lane] != 0) {
        workspace.append(scratch[WIDTH + lane]);
        workspace.append(call);
        for (int operand = 2; operand < operands; operand++) {
          workspace.append(scratch[operand * WIDTH + lane]);
        }
      }
    }
  }

  /** The id is the last operand. */
  static void fail(Workspace workspace, int lanes, int failure, int operands) {
    for (int lane = 0; lane < lanes; lane++) {
      double id = workspace.scratch[(operands - 1) * WIDTH + lane];
      if (workspace.scratch[lane] != 0 && id < workspace.failedId) {
        workspace.failedId = id;
        workspace.failure = failure;
      }
    }
  }
}
