package dev.mote.app.plugins;

import picocli.CommandLine.Command;

/** {@code mote plugin}, which only groups its subcommands. */
@Command(
    name = "plugin",
    description = "Lists, installs, removes and creates plugins.",
    subcommands = {})
public final class PluginCommand {}
