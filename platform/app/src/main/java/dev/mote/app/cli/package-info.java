/**
 * The command line: a class for each command, and the options that they share. A command checks its
 * options, and leaves the work to another package.
 */
@NullMarked
package dev.mote.app.cli;

import org.jspecify.annotations.NullMarked;
