package dev.mote.core;

import dev.mote.api.Field;
import dev.mote.api.Link;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.Require;
import dev.mote.core.links.LinkSet;
import dev.mote.core.stages.Scene;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleToIntFunction;
import java.util.stream.IntStream;

/** Makes, breaks and lists links by hand. */
record Linking(CoreWorld world, Scene scene) {
  LinkSet changing(String set) {
    world.requireChangeable("change a link");
    scene.forcesStale = true;
    return scene.links.write(set);
  }

  Link link(String set, Particle a, Particle b, Map<String, Double> numbers) {
    world.requireChangeable("make a link");
    if (own(a).id() == own(b).id()) {
      throw new MoteException("cannot link particle " + a.id() + " to itself");
    }
    LinkSet.checkSetName(set);
    numbers.keySet().forEach(LinkSet::checkName);
    double distance =
        scene.box().distance(Point.of(a).in(scene.box()), Point.of(b).in(scene.box()));
    double rest = Require.notNegative("rest", numbers.getOrDefault("rest", distance));
    LinkSet links = changing(set);
    int link = links.add(scene.particles, a.id(), b.id());
    links.set(link, "rest", rest);
    numbers.forEach((name, value) -> links.set(link, name, value));
    return new LinkHandle(world, set, a.id(), b.id());
  }

  private Particle own(Particle particle) {
    if (!(particle instanceof Handle handle && handle.belongsTo(world))) {
      throw new MoteException("a link needs two particles of this world");
    }
    return particle;
  }

  boolean unlink(String set, Particle a, Particle b) {
    world.requireChangeable("break a link");
    Link link = new LinkHandle(world, set, own(a).id(), own(b).id());
    boolean existed = link.alive();
    if (existed) {
      link.remove();
    }
    return existed;
  }

  List<Link> links(String set) {
    LinkSet links = scene.links.read(set);
    return living(links)
        .<Link>mapToObj(link -> new LinkHandle(world, set, links.id(link, 0), links.id(link, 1)))
        .toList();
  }

  int[] ends() {
    IntStream.Builder rows = IntStream.builder();
    DoubleToIntFunction place = scene.crew.isSplit() ? placesInPeek() : scene.particles::rowOf;
    for (String set : scene.links.names()) {
      LinkSet links = scene.links.read(set);
      living(links)
          .forEach(link ->
              rows.add(place.applyAsInt((double) links.id(link, 0)))
                  .add(place.applyAsInt((double) links.id(link, 1))));
    }
    return rows.build().toArray();
  }

  private DoubleToIntFunction placesInPeek() {
    double[] ids = world.peek(Field.ID);
    Map<Double, Integer> places = new HashMap<>();
    IntStream.range(0, ids.length).forEach(place -> places.put(ids[place], place));
    return id -> Objects.requireNonNull(places.get(id));
  }

  private IntStream living(LinkSet links) {
    return IntStream.range(0, links.size()).filter(link -> links.alive(scene.particles, link));
  }
}
