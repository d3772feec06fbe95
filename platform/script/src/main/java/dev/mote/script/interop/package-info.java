/**
 * Passes code, values, calls and errors between Java and JavaScript. It uses GraalJS's public
 * polyglot API, and knows nothing of particles.
 */
@NullMarked
package dev.mote.script.interop;

import org.jspecify.annotations.NullMarked;
