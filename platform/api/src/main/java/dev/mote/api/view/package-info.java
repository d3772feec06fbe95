/** How a world is to be drawn, in the viewer and in pictures. Drawing changes no bit of a run. */
@NullMarked
package dev.mote.api.view;

import org.jspecify.annotations.NullMarked;
