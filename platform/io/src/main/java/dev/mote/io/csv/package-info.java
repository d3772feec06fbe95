/**
 * CSV and TSV: a header of field names, and a row for each particle. The reader takes tables as
 * spreadsheets and people save them, and refuses what could be read in two ways.
 */
@NullMarked
package dev.mote.io.csv;

import org.jspecify.annotations.NullMarked;
