package dev.mote.cluster;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.mote.api.MoteException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * A loaded MPI library. Its handles are pointers in Open MPI and ints in MPICH; here they are
 * longs, as are all other arguments.
 */
record Library(String file, Family family, SymbolLookup symbols) {
  /** Each family's name for a handle: a symbol in Open MPI, a fixed number in MPICH. */
  enum Constant {
    WORLD("ompi_mpi_comm_world", 0x44000000),
    INT64("ompi_mpi_int64_t", 0x4c00083a),
    SUM("ompi_mpi_op_sum", 0x58000003),
    MAX("ompi_mpi_op_max", 0x58000001);

    private final String symbol;
    private final int number;

    Constant(String symbol, int number) {
      this.symbol = symbol;
      this.number = number;
    }
  }

  /**
   * The JVM raises SIGSEGV in its ordinary work. These keep the libraries under MPI from taking
   * that and other signals over, which UCX does as soon as it is loaded.
   */
  private static final Map<String, String> LEAVE_SIGNALS_ALONE =
      Map.of(
          "UCX_ERROR_SIGNALS", "",
          "UCX_DEBUG_SIGNO", "0",
          "HFI_NO_BACKTRACE", "1",
          "IPATH_NO_BACKTRACE", "1");

  /** The larger of the families' MPI_MAX_LIBRARY_VERSION_STRING. */
  private static final int VERSION_BYTES = 8192;

  /** Empty if the file does not load, or is of neither family. */
  static Optional<Library> open(String file) {
    LEAVE_SIGNALS_ALONE.forEach(Library::setVariable);
    SymbolLookup symbols;
    try {
      symbols = SymbolLookup.libraryLookup(file, Arena.global());
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
    if (symbols.find(Constant.WORLD.symbol).isPresent()) {
      return Optional.of(new Library(file, Family.OPEN_MPI, symbols));
    }
    // MPICH's mpi.h defines MPI_DUP_FN as this symbol, so its whole family exports it.
    return symbols.find("MPIR_Dup_fn").map(_ -> new Library(file, Family.MPICH, symbols));
  }

  private static void setVariable(String name, String value) {
    Linker linker = Linker.nativeLinker();
    Optional<MemorySegment> setenv = linker.defaultLookup().find("setenv");
    if (setenv.isPresent()) {
      var signature = FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT);
      try (Arena arena = Arena.ofConfined()) {
        linker
            .downcallHandle(setenv.get(), signature)
            .invokeWithArguments(arena.allocateFrom(name), arena.allocateFrom(value), 1);
      } catch (Throwable failure) {
        throw unchecked(failure);
      }
    }
  }

  long constant(Constant constant) {
    return family == Family.MPICH
        ? constant.number
        : symbols.findOrThrow(constant.symbol).address();
  }

  /**
   * A function that takes longs and returns MPI's error code.
   *
   * @param parameters a letter for each: p for a pointer, i for an int, h for a handle
   */
  MethodHandle function(String name, String parameters) {
    MemoryLayout[] layouts =
        parameters
            .chars()
            .mapToObj(kind ->
                kind == 'i' || (kind == 'h' && family == Family.MPICH) ? JAVA_INT : JAVA_LONG)
            .toArray(MemoryLayout[]::new);
    MemorySegment address =
        symbols
            .find(name)
            .orElseThrow(
                () -> new MoteException("'%s' has no %s: mote needs MPI 3".formatted(file, name)));
    return MethodHandles.explicitCastArguments(
        Linker.nativeLinker().downcallHandle(address, FunctionDescriptor.of(JAVA_INT, layouts)),
        MethodType.methodType(int.class, Collections.nCopies(layouts.length, long.class)));
  }

  /** Links and calls a function that is needed only once. */
  void call(String name, String parameters, long... arguments) {
    MethodHandle function = function(name, parameters);
    try {
      check(name, (int) function.invokeWithArguments(LongStream.of(arguments).boxed().toList()));
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  /** Such as "Open MPI v4.1.4". */
  String version() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(VERSION_BYTES);
      call("MPI_Get_library_version", "pp", text.address(), arena.allocate(JAVA_INT).address());
      return text.getString(0).split("[,\n]", 2)[0].replaceAll("( Version:)?\\s+", " ").strip();
    }
  }

  static void check(String function, int code) {
    if (code != 0) {
      throw new MoteException(function + " failed with MPI's error code " + code);
    }
  }

  /** A method handle may throw anything, though a call to C throws nothing checked. */
  static RuntimeException unchecked(Throwable failure) {
    return switch (failure) {
      case Error error -> throw error;
      case RuntimeException exception -> exception;
      default -> new IllegalStateException(failure);
    };
  }
}
