/**
 * The system's MPI library, called through the foreign function API. It finds the one that matches
 * the program that started this process, and offers its collectives as {@code Ranks}.
 */
@NullMarked
package dev.mote.cluster;

import org.jspecify.annotations.NullMarked;
