package dev.mote.core.world;

import dev.mote.api.Field;
import dev.mote.api.Link;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.Require;
import dev.mote.core.model.WorldState;
import dev.mote.core.topology.LinkSet;
import dev.mote.core.turns.TurnVisit;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleToIntFunction;
import java.util.stream.IntStream;

/** Makes, breaks and lists links by hand. */
record LinkEditor(CoreWorld world, WorldState state) {
  LinkSet changing(String set) {
    world.requireChangeable("change a link");

    return state.links.write(set);
  }

  Link link(String set, Particle a, Particle b, Map<String, Double> numbers) {
    world.requireChangeable("make a link");
    if (own(a).id() == own(b).id()) {
      throw new MoteException("cannot link particle " + a.id() + " to itself");
    }
    LinkSet.checkSetName(set);
    numbers.keySet().forEach(LinkSet::checkName);
    double distance =
        state.box().distance(Point.of(a).in(state.box()), Point.of(b).in(state.box()));
    double rest = Require.notNegative("rest", numbers.getOrDefault("rest", distance));
    LinkSet links = changing(set);
    int link = links.add(a.id(), b.id());
    links.set(link, "rest", rest);
    numbers.forEach((name, value) -> links.set(link, name, value));
    return new LinkReference(world, set, a.id(), b.id());
  }

  private Particle own(Particle particle) {
    if (!(TurnVisit.handleOf(particle) instanceof ParticleReference handle
        && handle.belongsTo(world))) {
      throw new MoteException("a link needs two particles of this world");
    }
    return particle;
  }

  boolean unlink(String set, Particle a, Particle b) {
    world.requireChangeable("break a link");
    Link link = new LinkReference(world, set, own(a).id(), own(b).id());
    boolean existed = link.alive();
    if (existed) {
      link.remove();
    }
    return existed;
  }

  List<Link> links(String set) {
    LinkSet links = state.links.read(set);
    return living(links)
        .<Link>mapToObj(link -> new LinkReference(world, set, links.id(link, 0), links.id(link, 1)))
        .toList();
  }

  int[] ends() {
    IntStream.Builder rows = IntStream.builder();
    if (state.links.names().isEmpty()) {
      return new int[0];
    }
    DoubleToIntFunction place = placesInPeek();
    for (String set : state.links.names()) {
      LinkSet links = state.links.read(set);
      living(links)
          .forEach(link ->
              rows.add(place.applyAsInt((double) links.id(link, 0)))
                  .add(place.applyAsInt((double) links.id(link, 1))));
    }
    return rows.build().toArray();
  }

  private DoubleToIntFunction placesInPeek() {
    double[] ids = world.peek(Field.ID);
    Long2IntOpenHashMap places = new Long2IntOpenHashMap((int) world.count());
    IntStream.range(0, (int) world.count()).forEach(place -> places.put((long) ids[place], place));
    return id -> places.get((long) id);
  }

  private IntStream living(LinkSet links) {
    return IntStream.range(0, links.size()).filter(links::alive);
  }
}
