/**
 * What particles remember about their neighbours and about walls. The values lie beside the entries
 * of a stage's lists, and are found again by id when those are made anew.
 */
@NullMarked
package dev.mote.core.memory;

import org.jspecify.annotations.NullMarked;
