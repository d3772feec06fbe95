/**
 * The API's face of a world. It checks that a call is allowed now, and carries out what a script
 * does by hand.
 */
@NullMarked
package dev.mote.core.world;

import org.jspecify.annotations.NullMarked;
