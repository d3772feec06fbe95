package dev.mote.kernel.backend.jvm;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.mote.kernel.ir.Graph;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;

/** Writes the class of a scalar or a vector kernel. */
final class ClassWriter {
  private ClassWriter() {}

  static byte[] write(MethodLayout layout, boolean vector) {
    ClassDesc self =
        ClassDesc.of(ClassWriter.class.getPackageName(), vector ? "VectorKernel" : "ScalarKernel");
    try {
      return ClassFile.of().build(self, builder -> fill(builder, self, layout, vector));
    } catch (IllegalArgumentException e) {
      // This is how the Class-File API reports a method or constant pool beyond the JVM's limits.
      RuntimeException refusal = Graph.tooLarge();
      refusal.addSuppressed(e);
      throw refusal;
    }
  }

  static String nameOf(MethodLayout.Method method) {
    return method.number == 0 ? "run" : "part" + method.number;
  }

  private static void fill(
      ClassBuilder builder, ClassDesc self, MethodLayout layout, boolean vector) {
    builder.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL);
    builder.withInterfaceSymbols(Descriptors.GENERATED_CODE);
    builder.withMethodBody(
        INIT_NAME,
        MTD_void,
        ClassFile.ACC_PUBLIC,
        code -> code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_());
    for (MethodLayout.Method method : layout.methods) {
      builder.withMethodBody(
          nameOf(method),
          Descriptors.RUN,
          ClassFile.ACC_PUBLIC,
          code -> new MethodWriter(code, self, layout, method, vector).write());
    }
  }
}
