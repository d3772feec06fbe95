/**
 * The entry points: {@link dev.mote.script.host.ScriptHost} runs scripts on an engine, and {@link
 * dev.mote.script.host.ReplEvaluator} runs the entries of a prompt. No GraalJS type shows through
 * them.
 */
@NullMarked
package dev.mote.script.host;

import org.jspecify.annotations.NullMarked;
