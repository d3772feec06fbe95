/** All parts of one world, put together. This is where a store is registered. */
@NullMarked
package dev.mote.core.model;

import org.jspecify.annotations.NullMarked;
