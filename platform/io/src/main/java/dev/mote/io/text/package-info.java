/**
 * What the text formats share: lines, words and exact numbers, read from files as people save them.
 * Nothing here takes memory on a file's word, only for what it has read.
 */
@NullMarked
package dev.mote.io.text;

import org.jspecify.annotations.NullMarked;
