/**
 * One world on several ranks: the cutting of space, the exchange of particles, and the collective
 * operations.
 */
@NullMarked
package dev.mote.cluster.domain;

import org.jspecify.annotations.NullMarked;
