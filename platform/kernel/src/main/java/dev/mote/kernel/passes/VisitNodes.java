package dev.mote.kernel.passes;

import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;

/**
 * What a formula's body needs to know of the particle or pair that it runs for.
 *
 * @param loop the loop that it runs in, whose counter is q's row in a pair stage
 * @param row the counter of p's row
 * @param present the lanes that hold a real particle or pair; others must have no effect
 * @param distance r in a pair stage, or the angle of a link
 * @param stream the source of its random numbers
 */
record VisitNodes(Loop loop, Node row, Node present, Node distance, Node stream) {
  VisitNodes at(Node otherDistance) {
    return new VisitNodes(loop, row, present, otherDistance, stream);
  }
}
