package dev.mote.io.text;

import java.util.regex.Pattern;

/** Column names that a format gives a meaning. A field of such a name is written with a last _. */
public final class ReservedColumns {
  private final Pattern escapable;

  public ReservedColumns(String... words) {
    escapable = Pattern.compile("(" + String.join("|", words) + ")_*", Pattern.CASE_INSENSITIVE);
  }

  public String escape(String field) {
    return escapable.matcher(field).matches() ? field + "_" : field;
  }

  public String unescape(String column) {
    boolean escaped = column.endsWith("_") && escapable.matcher(column).matches();
    return escaped ? column.substring(0, column.length() - 1) : column;
  }
}
