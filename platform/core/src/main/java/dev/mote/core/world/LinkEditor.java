package dev.mote.core.world;

import dev.mote.api.Field;
import dev.mote.api.Link;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.core.model.WorldState;
import dev.mote.core.topology.LinkSet;
import dev.mote.core.topology.LinkShape;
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

  Link link(String set, List<Particle> ends, Map<String, Double> numbers) {
    world.requireChangeable("make a link");
    long[] ids = ids(ends);
    for (int end = 1; end < ids.length; end++) {
      for (int earlier = 0; earlier < end; earlier++) {
        if (ids[earlier] == ids[end]) {
          throw new MoteException("cannot link particle " + ids[end] + " to itself");
        }
      }
    }
    LinkSet.checkSetName(set);
    numbers.keySet().forEach(LinkSet::checkName);
    double present =
        LinkShape.of(state.box(), ends.stream().map(end -> Point.of(end).in(state.box())).toList());
    double rest = LinkSet.checkRest(ids.length, numbers.getOrDefault("rest", present));
    LinkSet links = state.links.write(set, ids.length);
    int link = links.add(ids);
    links.set(link, "rest", rest);
    numbers.forEach((name, value) -> links.set(link, name, value));
    return new LinkReference(world, set, links.key(link));
  }

  private long[] ids(List<Particle> ends) {
    if (ends.size() < 2 || ends.size() > 4) {
      throw new MoteException("a link has two, three or four ends, not " + ends.size());
    }
    return ends.stream().mapToLong(end -> own(end).id()).toArray();
  }

  private Particle own(Particle particle) {
    if (!(TurnVisit.handleOf(particle) instanceof ParticleReference handle
        && handle.belongsTo(world))) {
      throw new MoteException("a link needs particles of this world");
    }
    return particle;
  }

  boolean unlink(String set, List<Particle> ends) {
    world.requireChangeable("break a link");
    long[] ids = ids(ends);
    int[] found = state.links.read(set, ids.length).findAll(ids);
    for (int link : found) {
      changing(set).remove(link);
    }
    return found.length > 0;
  }

  List<Link> links(String set) {
    LinkSet links = state.links.read(set);
    return living(links)
        .<Link>mapToObj(link -> new LinkReference(world, set, links.key(link)))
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
          .filter(_ -> links.ends() == 2)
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
