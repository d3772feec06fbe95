/**
 * Named sets of bonds, kept by the particles' ids. A link whose particle is gone is passed over at
 * once, and dropped before the next step.
 */
@NullMarked
package dev.mote.core.topology;

import org.jspecify.annotations.NullMarked;
