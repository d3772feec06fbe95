/**
 * The values that stand for JavaScript's while a callback is translated. Operations on them are
 * recorded, and reach the expression builder only if their results are needed.
 */
@NullMarked
package dev.mote.script.lower.symbolic;

import org.jspecify.annotations.NullMarked;
