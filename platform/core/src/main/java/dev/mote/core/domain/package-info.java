/**
 * The interfaces that hide whether one process or several hold the particles, and their
 * implementation for one. The module cluster has the other.
 */
@NullMarked
package dev.mote.core.domain;

import org.jspecify.annotations.NullMarked;
