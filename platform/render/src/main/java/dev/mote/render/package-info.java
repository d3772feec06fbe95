/**
 * What pictures and the viewer share: a {@link dev.mote.render.Snapshot} of all that there is to
 * draw, and the colours. It is no part of the API, and may change in any version.
 */
@NullMarked
package dev.mote.render;

import org.jspecify.annotations.NullMarked;
