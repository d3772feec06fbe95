/**
 * Saving and loading: choosing a format by extension, and the trajectories and logs that grow
 * during a run. Each format has a package below this one, and a line in {@link
 * dev.mote.io.BuiltInFormats}.
 */
@NullMarked
package dev.mote.io;

import org.jspecify.annotations.NullMarked;
