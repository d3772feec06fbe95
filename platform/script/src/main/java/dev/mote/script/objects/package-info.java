/**
 * Particles, links, stages, obstacles and parameters as scripts see them. They look like plain
 * objects, but each read and write goes to the engine.
 */
@NullMarked
package dev.mote.script.objects;

import org.jspecify.annotations.NullMarked;
