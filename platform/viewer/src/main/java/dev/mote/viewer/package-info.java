/**
 * The server of the live viewer, which shows a running world in a browser on the same machine. It
 * reaches the world only through {@link dev.mote.viewer.Controls}, between two steps.
 */
@NullMarked
package dev.mote.viewer;

import org.jspecify.annotations.NullMarked;
