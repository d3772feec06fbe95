/**
 * Named sets of bonds, kept by the particles' ids. A link whose particle is gone is passed over at
 * once, and dropped when its set is next tidied.
 */
@NullMarked
package dev.mote.core.links;

import org.jspecify.annotations.NullMarked;
