/**
 * The global functions of scripts, in one class for each topic. A new global is registered in its
 * topic's class, and a new topic in {@link dev.mote.script.globals.Globals}.
 */
@NullMarked
package dev.mote.script.globals;

import org.jspecify.annotations.NullMarked;
