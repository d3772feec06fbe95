/**
 * What the box does to positions: wrapping, walls and periodic images. The arithmetic of the box
 * itself is in {@link dev.mote.api.Box}.
 */
@NullMarked
package dev.mote.core.geometry;

import org.jspecify.annotations.NullMarked;
