/**
 * Starts mote, its peers and a browser as separate programs, and reads their timings. Another
 * simulator is added by implementing {@link dev.mote.bench.programs.Peer}.
 */
@NullMarked
package dev.mote.bench.programs;

import org.jspecify.annotations.NullMarked;
