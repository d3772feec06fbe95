/**
 * How a world is drawn. The live viewer and the picture formats both start from a {@link
 * dev.mote.api.view.Snapshot} and the {@link dev.mote.api.view.Palette}, so they look alike.
 */
@NullMarked
package dev.mote.api.view;

import org.jspecify.annotations.NullMarked;
