/**
 * What the scripts of one host share: their callbacks and behaviours, the global {@code state}, and
 * what each file defined. It also keeps these right through rollback, checkpoints and reloading.
 */
@NullMarked
package dev.mote.script.session;

import org.jspecify.annotations.NullMarked;
