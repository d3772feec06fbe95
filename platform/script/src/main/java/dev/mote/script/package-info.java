/**
 * Runs users' JavaScript on an engine. {@link dev.mote.script.ScriptHost} is the way in, and no
 * GraalJS type shows through it.
 */
@NullMarked
package dev.mote.script;

import org.jspecify.annotations.NullMarked;
