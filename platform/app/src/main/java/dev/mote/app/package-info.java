/**
 * The command line, which wires the engine to the script host. A command is a class listed in
 * {@link dev.mote.app.Main}, and whatever watches a run is a {@code RunObserver}.
 */
@NullMarked
package dev.mote.app;

import org.jspecify.annotations.NullMarked;
