package dev.mote.app.repl;

import dev.mote.api.MoteException;
import dev.mote.app.live.LiveView;
import dev.mote.app.live.Simulation;
import java.net.URI;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The command that opens the session's viewer, which then lasts as long as the session. */
final class ViewCommand implements AutoCloseable {
  private static final int LAST_PORT = 65_535;

  private final Simulation simulation;
  private final ReplConsole console;
  private final LiveView.Owner owner;
  private final Supplier<String> title;
  private final Consumer<URI> browser;
  private @Nullable LiveView view;

  ViewCommand(
      Simulation simulation,
      ReplConsole console,
      LiveView.Owner owner,
      Supplier<String> title,
      Consumer<URI> browser) {
    this.simulation = simulation;
    this.console = console;
    this.owner = owner;
    this.title = title;
    this.browser = browser;
  }

  void addTo(CommandTable commands) {
    commands.add("view", "[PORT]", "watch and steer the world in a browser", this::open);
  }

  private void open(String argument) {
    OptionalInt port = argument.isEmpty() ? OptionalInt.empty() : OptionalInt.of(port(argument));
    if (view == null) {
      view = new LiveView(simulation, owner, title.get(), port);
    } else if (port.isPresent() && port.getAsInt() != view.address().getPort()) {
      throw new MoteException("the viewer is already open, at " + view.address());
    }
    console.out().println("viewer: " + view.address());
    browser.accept(view.address());
  }

  private static int port(String text) {
    int port = text.matches("[0-9]{1,5}") ? Integer.parseInt(text) : 0;
    if (port < 1 || port > LAST_PORT) {
      throw new MoteException("'" + text + "' is not a port: give one from 1 to " + LAST_PORT);
    }
    return port;
  }

  @Override
  public void close() {
    if (view != null) {
      view.close();
    }
  }
}
