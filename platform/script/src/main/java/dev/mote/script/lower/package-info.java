/**
 * {@link dev.mote.script.lower.CallbackCompiler} lowers a callback to the expression builder, by
 * running its syntax tree on symbols in place of numbers. What it cannot take with JavaScript's
 * exact meaning is left to the interpreter.
 */
@NullMarked
package dev.mote.script.lower;

import org.jspecify.annotations.NullMarked;
