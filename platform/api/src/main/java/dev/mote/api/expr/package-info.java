/**
 * The expression builder: the one way to a fast kernel, for plugins and scripts alike. A {@link
 * dev.mote.api.expr.Formula} runs once and records arithmetic, which mote compiles to SIMD code.
 */
@NullMarked
package dev.mote.api.expr;

import org.jspecify.annotations.NullMarked;
