package dev.mote.app;

import dev.mote.api.Field;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;

/**
 * The stages that {@link AllPairsModel} imitates.
 *
 * @param births the particles added on each step
 * @param push the range of a cheap repulsion, unless it acts on contact
 * @param well the range of a potential that is dear enough for lists to be split by lane
 * @param census the range within which a particle sums its neighbours' ids
 * @param drain the x below which particles are culled
 */
record Laws(int births, boolean contact, double push, double well, double census, double drain) {
  static Laws ofRange(double range) {
    return new Laws(0, false, range, range, range, -Double.MAX_VALUE);
  }

  void define(World world) {
    Field crowd = world.findField("crowd").orElseGet(() -> world.addField("crowd", 0));
    world.spawn(
        "rain",
        births,
        (p, _) -> {
          for (int axis = 0; axis < world.dimensions(); axis++) {
            p.set(Field.position(axis), p.get(Field.ID).mul(axis + 1).sin().mul(2).add(4));
          }
        });
    if (contact) {
      world.define(
          StageSpec.of(StageKind.REPEL, "push").withContact(),
          Rule.ofLaw((r, p, q) -> p.get(Field.RADIUS).add(q.get(Field.RADIUS)).sub(r)));
    } else {
      world.repel("push", push, (r, _, _) -> r.neg().add(push));
    }
    world.potential("well", well, (r, _, _) -> r.mul(r).neg().exp());
    world.move();
    world.define(
        StageSpec.of(StageKind.EACH_PAIR, "census").withRange(census).withReset(crowd, 0),
        Rule.ofPair((_, p, q) -> p.add(crowd, q.get(Field.ID))));
    world.cull("drain", p -> p.get(Field.X).lt(drain));
  }
}
