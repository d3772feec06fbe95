/**
 * Pictures and movies of a world. They are drawn pixel by pixel, lettering included, so they need
 * no display and no fonts.
 */
@NullMarked
package dev.mote.io.picture;

import org.jspecify.annotations.NullMarked;
