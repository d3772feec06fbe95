/** The engine: one world at a time, and the parameters, records and extensions that outlive it. */
@NullMarked
package dev.mote.core.engine;

import org.jspecify.annotations.NullMarked;
