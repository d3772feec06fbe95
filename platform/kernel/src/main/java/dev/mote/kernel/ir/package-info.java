/**
 * The intermediate form of a kernel: a graph of operations with no branches, only selections and
 * loops. A {@link dev.mote.kernel.ir.Schedule} puts what is needed of it in order.
 */
@NullMarked
package dev.mote.kernel.ir;

import org.jspecify.annotations.NullMarked;
