/**
 * The validation command. It runs the scripts that compare mote with published values, and writes
 * their tables and plots into the manual.
 */
@NullMarked
package dev.mote.bench.validation;

import org.jspecify.annotations.NullMarked;
