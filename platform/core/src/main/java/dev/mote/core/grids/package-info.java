/**
 * Grids of numbers over the box. A stage that runs in parallel reads them as it began, and its
 * changes wait in accumulators until it ends.
 */
@NullMarked
package dev.mote.core.grids;

import org.jspecify.annotations.NullMarked;
