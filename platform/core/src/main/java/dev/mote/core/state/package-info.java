/**
 * The interface of a store, which a step can roll back and a checkpoint can hold, and the small
 * stores. The guard says what may be changed now.
 */
@NullMarked
package dev.mote.core.state;

import org.jspecify.annotations.NullMarked;
