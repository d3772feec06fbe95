package dev.mote.kernel.codegen;

import dev.mote.kernel.WarmUp;
import dev.mote.kernel.ir.Graph;
import dev.mote.kernel.ir.Loop;
import java.lang.invoke.MethodHandles;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The generated classes of one graph, and how warm they are. Recent ones are kept, so that a stage
 * that is defined again starts warm; the JVM unloads the others once no kernel has them.
 *
 * @param scratchLength how much of {@link dev.mote.kernel.Workspace#scratch} they use
 * @param packs whether the vector twin packs its pairs, which not every law allows
 */
public record Twins(
    Twin scalar, @Nullable Twin vector, WarmUp warmUp, int scratchLength, boolean packs) {
  private static final int KEPT = 128;
  private static final SequencedMap<String, Twins> RECENT = new LinkedHashMap<>();

  /** Takes a scheduled graph. */
  public static synchronized Twins of(Graph graph, boolean vector, boolean packed) {
    Layout layout = new Layout(graph, null);
    byte[] scalar = ClassWriter.write(layout, false);
    String mode = vector ? "vector " + packed : "scalar";
    String key = mode + " " + HexFormat.of().formatHex(scalar);
    Twins twins = RECENT.get(key);
    if (twins == null) {
      Loop pairs = vector ? graph.pairLoop() : null;
      Batches batches = pairs == null ? null : Batches.of(pairs, packed);
      Layout batched = pairs == null ? layout : new Layout(graph, batches);
      Twin wide = vector ? define(ClassWriter.write(batched, true)) : null;
      int scratchLength = Math.max(layout.scratchLength(), batched.scratchLength());
      boolean packs = batches != null && batches.packing() != null;
      twins = new Twins(define(scalar), wide, new WarmUp(), scratchLength, packs);
    }
    RECENT.putLast(key, twins);
    if (RECENT.size() > KEPT) {
      RECENT.pollFirstEntry();
    }
    return twins;
  }

  private static Twin define(byte[] bytes) {
    try {
      Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
      return hidden.asSubclass(Twin.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load a generated kernel", e);
    }
  }
}
