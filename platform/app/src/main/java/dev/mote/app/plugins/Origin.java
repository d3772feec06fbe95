package dev.mote.app.plugins;

/** How a plugin came to be in a session. */
enum Origin {
  BUNDLED("bundled"),
  INSTALLED("installed"),
  THIS_RUN("for this run");

  final String words;

  Origin(String words) {
    this.words = words;
  }
}
