/**
 * What the prompt does with text: colouring, continuing, completing, help and the picture of a
 * scene. Nothing here evaluates a script; it learns of the session through a {@code
 * CompletionNames}.
 */
@NullMarked
package dev.mote.app.repl.editing;

import org.jspecify.annotations.NullMarked;
