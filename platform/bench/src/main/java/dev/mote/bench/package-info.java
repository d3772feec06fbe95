/**
 * The benchmark command, which runs mote and its peers side by side. Each measure is a small class,
 * listed in {@link dev.mote.bench.Bench}.
 */
@NullMarked
package dev.mote.bench;

import org.jspecify.annotations.NullMarked;
