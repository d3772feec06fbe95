/** The built-in integrators. They use the same {@link dev.mote.api.Motion} as a plugin's would. */
@NullMarked
package dev.mote.core.integrators;

import org.jspecify.annotations.NullMarked;
