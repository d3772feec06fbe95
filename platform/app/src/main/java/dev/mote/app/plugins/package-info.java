/**
 * The plugin host: finds jars, loads each through PF4J, and hands its extensions to an engine. The
 * {@code mote plugin} commands are here too.
 */
@NullMarked
package dev.mote.app.plugins;

import org.jspecify.annotations.NullMarked;
