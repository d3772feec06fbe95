package dev.mote.app.plugins;

/** How a plugin came to be in a session. */
enum PluginOrigin {
  BUNDLED("bundled"),
  INSTALLED("installed"),
  THIS_RUN("for this run");

  final String words;

  PluginOrigin(String words) {
    this.words = words;
  }
}
