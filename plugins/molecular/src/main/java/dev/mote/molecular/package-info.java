/**
 * The behaviours of molecular dynamics: a pair potential, two thermostats, a minimiser and two
 * measures. Boltzmann's constant is 1 throughout.
 */
@NullMarked
package dev.mote.molecular;

import org.jspecify.annotations.NullMarked;
