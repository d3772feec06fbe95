/**
 * The forms of obstacles, each in its own frame, where it never changes. Every form is a set of
 * convex pieces, which a {@link dev.mote.core.solids.shapes.PieceSearch} looks through.
 */
@NullMarked
package dev.mote.core.solids.shapes;

import org.jspecify.annotations.NullMarked;
