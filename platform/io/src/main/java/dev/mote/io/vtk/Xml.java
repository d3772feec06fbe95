package dev.mote.io.vtk;

/** Text in XML. */
final class Xml {
  private Xml() {}

  /** An attribute's value, with its quotes. */
  static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int at = 0; at < text.length(); at++) {
      char one = text.charAt(at);
      if ("&<>\"\t\r\n".indexOf(one) >= 0) {
        quoted.append("&#").append((int) one).append(';');
      } else {
        quoted.append(one < ' ' ? '_' : one); // XML has no way to write other control characters.
      }
    }
    return quoted.append('"').toString();
  }
}
