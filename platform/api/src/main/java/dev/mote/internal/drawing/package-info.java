/**
 * What the viewer and the pictures both take from a world in order to draw it. It is no part of the
 * API, and may change in any version.
 */
@NullMarked
package dev.mote.internal.drawing;

import org.jspecify.annotations.NullMarked;
