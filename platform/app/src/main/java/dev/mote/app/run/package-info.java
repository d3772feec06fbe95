/**
 * One run of a script to its last step, with or without a viewer. Whatever reports on a run or
 * writes its files is a {@link dev.mote.app.run.RunObserver}.
 */
@NullMarked
package dev.mote.app.run;

import org.jspecify.annotations.NullMarked;
