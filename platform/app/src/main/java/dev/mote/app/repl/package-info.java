/**
 * The interactive session: JavaScript entries and colon commands, from a terminal or a pipe. It
 * reaches the world only through a {@link dev.mote.app.live.Simulation}.
 */
@NullMarked
package dev.mote.app.repl;

import org.jspecify.annotations.NullMarked;
