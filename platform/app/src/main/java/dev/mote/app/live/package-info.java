/**
 * A simulation that runs on its own thread while people change it. Whatever steers it, such as the
 * prompt, reaches the world through one queue and shares one control for run, pause and step.
 */
@NullMarked
package dev.mote.app.live;

import org.jspecify.annotations.NullMarked;
