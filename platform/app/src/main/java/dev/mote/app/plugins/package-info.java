/**
 * The plugin host: finds jars, loads each through PF4J, and hands its extensions to an engine. It
 * also writes the project that a new plugin starts from.
 */
@NullMarked
package dev.mote.app.plugins;

import org.jspecify.annotations.NullMarked;
