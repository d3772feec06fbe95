/**
 * What mote has from the operating system: the standard streams, the signals that stop it, the
 * user's folder and a browser. Nothing here knows of a simulation.
 */
@NullMarked
package dev.mote.app.process;

import org.jspecify.annotations.NullMarked;
