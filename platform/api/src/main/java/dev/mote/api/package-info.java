/**
 * What plugins and embedders compile against. An {@link dev.mote.api.Engine} holds one {@link
 * dev.mote.api.World}, whose named stages run in order on every step.
 */
@NullMarked
package dev.mote.api;

import org.jspecify.annotations.NullMarked;
