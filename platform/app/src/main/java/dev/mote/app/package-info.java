/** The entry point, which prepares the JVM and hands the arguments to the package {@code cli}. */
@NullMarked
package dev.mote.app;

import org.jspecify.annotations.NullMarked;
