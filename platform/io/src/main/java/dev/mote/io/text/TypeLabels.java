package dev.mote.io.text;

import java.util.regex.Pattern;

/** The names of types, in formats whose lines are words that a comment may follow. */
public final class TypeLabels {
  private static final Pattern BLANK = Pattern.compile("[\\s\\p{Z}\\p{Cc}\\uFEFF]");

  private TypeLabels() {}

  /** A name as one word that does not begin a comment. */
  public static String word(String name) {
    String word = BLANK.matcher(name).replaceAll("_");
    int hash = word.indexOf('#');
    return hash >= 0 && beginsComment(word.substring(0, hash)) ? "_" + word : word;
  }

  /**
   * Whether a {@code #} after this start of a word begins a comment. In {@code C#1} it does not.
   */
  static boolean beginsComment(String start) {
    return start.isEmpty() || Decimals.parse(start).isPresent();
  }
}
