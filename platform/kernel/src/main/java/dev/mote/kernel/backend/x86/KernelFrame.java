package dev.mote.kernel.backend.x86;

import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Lays out the aligned memory in which a kernel keeps what is not in a register. Every value there
 * is a whole vector, and a lane of a boolean has all its bits set or none.
 */
final class KernelFrame {
  /** How much work is left before the code must return to Java. */
  static final Memory FUEL = word(Gpr.COUNT);

  static final Memory BLOCK_END = word(Gpr.COUNT + 1);
  static final Memory BATCH_START = word(Gpr.COUNT + 2);
  static final Memory LAST_ROW = word(Gpr.COUNT + 3);

  /** It takes the place of {@link Gpr#PACKED_PLACE} while that holds a neighbour's row. */
  static final Memory PACKED_PLACE = word(Gpr.COUNT + 4);

  /**
   * Where in the planes the last round before the present entries was, and their first pair goes.
   */
  static final Memory LAST_PLACE = word(Gpr.COUNT + 5);

  static final Memory FIRST_PACKED = word(Gpr.COUNT + 6);

  /** The rows of the present group of blocks. */
  static final Memory GROUP_START = word(Gpr.COUNT + 7);

  static final Memory GROUP_END = word(Gpr.COUNT + 8);

  /** Room for one vector, through which numbers pass between the kinds of register. */
  static final int TRANSFER = 256;

  private static final int SAVED_VECTORS = 320;

  final int vectorBytes;

  /** The values that have a place for each round of a batch, in the loop that is being written. */
  Map<Node, Memory> planes = Map.of();

  /** How far the code that is being written is behind {@link Gpr#PLACE}. */
  int roundsBehind;

  /** By their bits. The code fills these in at its start. */
  final Map<Long, Memory> constants = new LinkedHashMap<>();

  /** By slot: the copies of the starts of tables. */
  final Map<Integer, Memory> shortTables = new HashMap<>();

  private final Map<Node, Memory> homes = new HashMap<>();
  private int size;

  KernelFrame(int lanes) {
    vectorBytes = lanes * Double.BYTES;
    size = SAVED_VECTORS + RegisterAllocator.COUNT * vectorBytes;
  }

  /** The first words hold the general-purpose registers while Java runs. */
  static Memory word(int index) {
    return at(index * Long.BYTES);
  }

  static Memory at(int offset) {
    return Operand.at(Gpr.FRAME, offset);
  }

  Memory savedVector(int register) {
    return at(SAVED_VECTORS + register * vectorBytes);
  }

  int size() {
    return size;
  }

  Memory allocate(int vectors) {
    size += vectors * vectorBytes;
    return at(size - vectors * vectorBytes);
  }

  Memory constant(double value) {
    return bits(Double.doubleToRawLongBits(value));
  }

  Memory bits(long value) {
    return constants.computeIfAbsent(value, _ -> allocate(1));
  }

  /** Where a value is when it is in no register. */
  Memory home(Node value) {
    if (value.isConstant()) {
      return bits(value.op == Op.BOOLEAN ? -value.detail : value.detail);
    }
    Memory plane = planes.get(value);
    if (plane == null) {
      return homes.computeIfAbsent(value, _ -> allocate(1));
    }
    return plane.index() == Gpr.PLACE ? plane.plus(-roundsBehind * vectorBytes) : plane;
  }
}
