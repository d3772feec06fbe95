package dev.mote.io.lammps;

import dev.mote.io.text.Decimals;
import java.io.IOException;
import java.io.Writer;

/** Writes lines of words and exact numbers, with single spaces between them. */
final class WordWriter {

  private final Writer file;
  private final StringBuilder text = new StringBuilder();
  private boolean midLine;

  WordWriter(Writer file) {
    this.file = file;
  }

  WordWriter word(String word) {
    spaced().append(word);
    return this;
  }

  WordWriter number(double value) {
    Decimals.append(spaced(), value);
    return this;
  }

  private StringBuilder spaced() {
    if (midLine) {
      text.append(' ');
    }
    midLine = true;
    return text;
  }

  void end() throws IOException {
    file.append(text.append('\n'));
    text.setLength(0);
    midLine = false;
  }

  void line(String line) throws IOException {
    word(line).end();
  }

  /** A data file's section begins with its title between blank lines. */
  void section(String title) throws IOException {
    line("\n" + title + "\n");
  }
}
