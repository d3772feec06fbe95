package dev.mote.core.world;

import dev.mote.api.Link;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.core.topology.LinkKey;
import dev.mote.core.topology.LinkSet;
import java.util.List;
import java.util.stream.IntStream;

/** A link outside a stage: its set's name and its particles' ids. */
record LinkReference(CoreWorld world, String set, LinkKey key) implements Link {
  private LinkSet links() {
    return world.state().links.read(set);
  }

  private int place() {
    if (!alive()) {
      throw new MoteException("the link between " + key.particles() + " is gone");
    }
    return links().find(key);
  }

  private Particle end(int end) {
    return world.handle(links().id(place(), end), -1);
  }

  @Override
  public Particle a() {
    return end(0);
  }

  @Override
  public Particle b() {
    return end(1);
  }

  @Override
  public List<Particle> ends() {
    return IntStream.range(0, links().ends()).mapToObj(this::end).toList();
  }

  @Override
  public List<String> names() {
    return links().names();
  }

  @Override
  public double get(String name) {
    return links().column(links().number(name))[place()];
  }

  @Override
  public void set(String name, double value) {
    int place = place();
    world.linkEditor().changing(set).set(place, name, value);
  }

  @Override
  public void remove() {
    int place = place();
    world.linkEditor().changing(set).remove(place);
  }

  @Override
  public boolean alive() {
    int place = world.dropped() ? -1 : links().find(key);
    return place >= 0 && links().alive(place);
  }
}
