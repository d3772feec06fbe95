package dev.mote.kernel.backend.jvm;

import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.mote.kernel.backend.KeyCache;
import dev.mote.kernel.backend.LaneCalls;
import dev.mote.kernel.backend.LaneMemory;
import dev.mote.kernel.backend.ScalarCalls;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.call.Uniforms;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;

/**
 * The classes that generated code names, and where it finds the parameters of {@link
 * GeneratedCode#run}.
 */
final class Descriptors {
  static final ClassDesc DOUBLES = CD_double.arrayType();
  static final ClassDesc INTS = ConstantDescs.CD_int.arrayType();
  static final ClassDesc LONGS = ConstantDescs.CD_long.arrayType();
  static final ClassDesc COLUMNS = DOUBLES.arrayType();
  static final ClassDesc MATH = ClassDesc.of("java.lang.Math");
  static final ClassDesc UNIFORMS = ClassDesc.of(Uniforms.class.getName());
  static final ClassDesc BLOCKS = ClassDesc.of(NeighbourBlocks.class.getName());
  static final ClassDesc SCRATCH = ClassDesc.of(Scratch.class.getName());
  static final ClassDesc LANE_MEMORY = ClassDesc.of(LaneMemory.class.getName());
  static final ClassDesc GENERATED_CODE = ClassDesc.of(GeneratedCode.class.getName());
  static final ClassDesc SCALARS = ClassDesc.of(ScalarCalls.class.getName());
  static final ClassDesc KEYS = ClassDesc.of(KeyCache.class.getName());
  static final ClassDesc LANES = ClassDesc.of(LaneCalls.class.getName());

  static final MethodTypeDesc RUN =
      MethodTypeDesc.of(CD_void, COLUMNS, COLUMNS, UNIFORMS, BLOCKS, CD_int, CD_int, SCRATCH);

  static final int INPUTS_LOCAL = 1;
  static final int OUTPUTS_LOCAL = 2;
  static final int UNIFORMS_LOCAL = 3;
  static final int BLOCKS_LOCAL = 4;
  static final int FROM_LOCAL = 5;
  static final int TO_LOCAL = 6;
  static final int SCRATCH_LOCAL = 7;

  private Descriptors() {}
}
