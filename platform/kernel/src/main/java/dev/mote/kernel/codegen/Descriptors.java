package dev.mote.kernel.codegen;

import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;

/** The classes that generated code names, and where it finds the parameters of {@link Twin#run}. */
final class Descriptors {
  static final ClassDesc DOUBLES = CD_double.arrayType();
  static final ClassDesc INTS = ConstantDescs.CD_int.arrayType();
  static final ClassDesc LONGS = ConstantDescs.CD_long.arrayType();
  static final ClassDesc COLUMNS = DOUBLES.arrayType();
  static final ClassDesc MATH = ClassDesc.of("java.lang.Math");
  static final ClassDesc UNIFORMS = ClassDesc.of("dev.mote.kernel.Uniforms");
  static final ClassDesc BLOCKS = ClassDesc.of("dev.mote.kernel.NeighbourBlocks");
  static final ClassDesc WORKSPACE = ClassDesc.of("dev.mote.kernel.Workspace");
  static final ClassDesc TWIN = ClassDesc.of("dev.mote.kernel.codegen.Twin");
  static final ClassDesc SCALARS = ClassDesc.of("dev.mote.kernel.codegen.Scalars");
  static final ClassDesc KEYS = ClassDesc.of("dev.mote.kernel.codegen.Keys");
  static final ClassDesc LANES = ClassDesc.of("dev.mote.kernel.codegen.Lanes");

  static final MethodTypeDesc RUN =
      MethodTypeDesc.of(CD_void, COLUMNS, COLUMNS, UNIFORMS, BLOCKS, CD_int, CD_int, WORKSPACE);

  static final int INPUTS_LOCAL = 1;
  static final int OUTPUTS_LOCAL = 2;
  static final int UNIFORMS_LOCAL = 3;
  static final int BLOCKS_LOCAL = 4;
  static final int FROM_LOCAL = 5;
  static final int TO_LOCAL = 6;
  static final int WORKSPACE_LOCAL = 7;

  private Descriptors() {}
}
