/**
 * The extension points of a plugin: {@link dev.mote.api.plugin.Behaviour}, {@link
 * dev.mote.api.Integrator}, formats and commands. A jar lists its classes in {@code
 * META-INF/services}, under the name of the interface that each implements.
 */
@NullMarked
package dev.mote.api.plugin;

import org.jspecify.annotations.NullMarked;
