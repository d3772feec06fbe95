/** What the processor and the JVM offer for vector code, and when such code has warmed up. */
@NullMarked
package dev.mote.kernel.cpu;

import org.jspecify.annotations.NullMarked;
