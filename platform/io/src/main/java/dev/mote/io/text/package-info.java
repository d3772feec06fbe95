/**
 * What the text formats share: lines, words and exact numbers, read from files as people save them.
 * Memory is allocated for what has been read, never by a count that a file states.
 */
@NullMarked
package dev.mote.io.text;

import org.jspecify.annotations.NullMarked;
