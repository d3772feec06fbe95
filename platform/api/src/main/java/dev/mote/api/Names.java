package dev.mote.api;

import java.util.Collection;
import java.util.Locale;

/** Errors for misspelt names, which suggest the nearest known one. */
public final class Names {
  private static final int MOST_LISTED = 16;

  private Names() {}

  /** An error such as {@code unknown field 'mas'; did you mean 'mass'?}. */
  public static MoteException unknown(String what, String name, Collection<String> known) {
    String hint = suggestion(name, known);
    if (hint.isEmpty() && !known.isEmpty() && known.size() <= MOST_LISTED) {
      hint = "; choose from " + String.join(", ", known);
    }
    return new MoteException("unknown " + what + " '" + name + "'" + hint);
  }

  /** {@code ; did you mean 'mass'?}, or nothing if no known name is close. */
  public static String suggestion(String name, Collection<String> known) {
    String typed = name.toLowerCase(Locale.ROOT);
    String hint = "";
    int least = Math.max(2, typed.length() / 3 + 2);
    for (String candidate : known) {
      int edits = edits(typed, candidate.toLowerCase(Locale.ROOT));
      if (edits < least && edits < Math.max(typed.length(), candidate.length())) {
        least = edits;
        hint = "; did you mean '" + candidate + "'?";
      }
    }
    return hint;
  }

  /** Edit distance, in which swapping two neighbouring letters counts as one edit. */
  private static int edits(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
