package dev.mote.kernel.backend.x86;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Operand;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Puts machine code into memory that can run, and calls it. */
public final class NativeCalls {
  /**
   * Each length of call takes a while to link, and each array adds to the cost of a call, so there
   * are a few lengths, which are multiples of this. A simple scene needs only the first.
   */
  private static final int ARRAYS_STEP = 16;

  private static final int WORDS = 6;
  private static final int READ = 1;
  private static final int WRITE = 2;
  private static final int EXECUTE = 4;

  /** MAP_PRIVATE and MAP_ANONYMOUS. */
  private static final int ANONYMOUS =
      System.getProperty("os.name", "").equals("Linux") ? 0x22 : 0x1002;

  private static final Linker LINKER = Linker.nativeLinker();

  private static final @Nullable MethodHandle[] HANDLES =
      new MethodHandle[ArrayArguments.MOST / ARRAYS_STEP + 1];

  private static final MemorySegment[] NO_ARRAYS = padded(1);

  /**
   * Columns swap their arrays on every step, and wrapping one allocates. Being weak, this keeps no
   * array alive, and loses a segment only to a collection, which a steady step does not cause.
   */
  private static final ThreadLocal<Map<Object, WeakReference<MemorySegment>>> WRAPPED =
      ThreadLocal.withInitial(WeakHashMap::new);

  private NativeCalls() {}

  private static MethodHandle link(int arrays) {
    MemoryLayout[] parameters = new MemoryLayout[WORDS + arrays];
    Arrays.setAll(parameters, index -> index < WORDS ? JAVA_LONG : ADDRESS);
    return LINKER
        .downcallHandle(FunctionDescriptor.of(JAVA_LONG, parameters), Linker.Option.critical(true))
        .asSpreader(MemorySegment[].class, arrays);
  }

  /** Room for so many arrays, of a length that {@link #call} takes. */
  public static MemorySegment[] padded(int arrays) {
    MemorySegment[] segments = new MemorySegment[Math.ceilDiv(arrays, ARRAYS_STEP) * ARRAYS_STEP];
    Arrays.fill(segments, MemorySegment.NULL);
    return segments;
  }

  /** An array of doubles, floats, longs or ints, as an argument of {@link #call}. */
  public static MemorySegment segmentOf(Object array) {
    Map<Object, WeakReference<MemorySegment>> known = WRAPPED.get();
    WeakReference<MemorySegment> reference = known.get(array);
    MemorySegment segment = reference == null ? null : reference.get();
    if (segment == null) {
      segment = wrap(array);
      known.put(array, new WeakReference<>(segment));
    }
    return segment;
  }

  private static MemorySegment wrap(Object array) {
    if (array instanceof double[] doubles) {
      return MemorySegment.ofArray(doubles);
    } else if (array instanceof float[] floats) {
      return MemorySegment.ofArray(floats);
    } else if (array instanceof long[] longs) {
      return MemorySegment.ofArray(longs);
    }
    return MemorySegment.ofArray((int[]) array);
  }

  public static long call(
      MemorySegment function, long a, long b, long c, long d, long e, MemorySegment[] arrays) {
    MethodHandle handle = HANDLES[arrays.length / ARRAYS_STEP];
    if (handle == null) {
      // Two threads may both link it, which does no harm.
      handle = link(arrays.length);
      HANDLES[arrays.length / ARRAYS_STEP] = handle;
    }
    try {
      return (long) handle.invokeExact(function, a, b, c, d, e, 0L, arrays);
    } catch (RuntimeException | Error failure) {
      throw failure;
    } catch (Throwable impossible) {
      throw new LinkageError("a native call threw a checked exception", impossible);
    }
  }

  private static long system(String name, long a, long b, long c, long d, long e) {
    return call(LINKER.defaultLookup().findOrThrow(name), a, b, c, d, e, NO_ARRAYS);
  }

  /** Null if the system refuses. The memory is freed when nothing refers to the result. */
  public static @Nullable MemorySegment load(byte[] code) {
    int length = code.length;
    long address = system("mmap", 0, length, READ | WRITE, ANONYMOUS, -1);
    if (address == -1) {
      return null;
    }
    MemorySegment memory =
        MemorySegment.ofAddress(address)
            .reinterpret(length, Arena.ofAuto(), _ -> system("munmap", address, length, 0, 0, 0))
            .copyFrom(MemorySegment.ofArray(code));
    return (int) system("mprotect", address, length, READ | EXECUTE, 0, 0) == 0 ? memory : null;
  }

  /** What the instruction CPUID puts in ebx for its leaf 7, or 0 if no code can be run. */
  static long extendedFeatures() {
    Assembler code = new Assembler();
    code.push(Gpr.FRAME);
    code.set(Operand.register(Gpr.ARRAY), 7);
    code.set(Operand.register(Gpr.PLACE), 0);
    code.emit(0x0F, 0xA2);
    code.loadInt(Gpr.ARRAY, Operand.register(Gpr.FRAME));
    code.pop(Gpr.FRAME);
    code.leave();
    MemorySegment function = load(code.toBytes());
    return function == null ? 0 : call(function, 0, 0, 0, 0, 0, NO_ARRAYS);
  }
}
