package dev.mote.core;

import dev.mote.api.Field;
import dev.mote.api.Frame;
import dev.mote.api.Hit;
import dev.mote.api.Lattice;
import dev.mote.api.Link;
import dev.mote.api.Measurement;
import dev.mote.api.MoteException;
import dev.mote.api.Motion;
import dev.mote.api.Names;
import dev.mote.api.Obstacle;
import dev.mote.api.Pair;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.Require;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.view.View;
import dev.mote.core.integrators.Integrators;
import dev.mote.core.stages.Scene;
import dev.mote.core.stages.StageList;
import dev.mote.core.stages.Stepper;
import dev.mote.core.stages.Totals;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The face of a world: it checks that a call is allowed now, and passes it to the part that does
 * it.
 */
final class CoreWorld implements World {
  private record Parts(
      Scene scene,
      StageList stages,
      Stepper stepper,
      Fields fields,
      Population population,
      Proximity proximity,
      Uses uses,
      Totals totals,
      Readings readings) {}

  private final CoreEngine engine;
  private View view = View.DEFAULT;

  /** Null once the world is dropped, so that old handles do not keep its particles in memory. */
  private @Nullable Parts parts;

  CoreWorld(CoreEngine engine, WorldOptions options) {
    this.engine = engine;
    Integrators.named(options.integrator(), engine.extensions());
    Scene scene =
        new Scene(
            this, engine.settings(), engine.workers, engine.crew, engine.interrupted, options);
    StageList stages = new StageList(scene, this::parts, () -> changing("change a stage"));
    Stepper stepper = new Stepper(scene, stages, engine.parameters::edits, engine.extensions());
    parts =
        new Parts(
            scene,
            stages,
            stepper,
            new Fields(scene),
            new Population(this, scene),
            new Proximity(this, scene),
            new Uses(this, stages, engine.extensions()),
            new Totals(scene),
            new Readings(this, scene, stages, engine.random));
  }

  void drop() {
    parts = null;
  }

  boolean dropped() {
    return parts == null;
  }

  /** Whether a stage is running, for a step or for a measurement. */
  boolean busy() {
    return stepping() || scene().frozen;
  }

  private Parts parts() {
    if (parts == null) {
      throw new MoteException("that world is gone: a new one has replaced it");
    }
    return parts;
  }

  Scene scene() {
    return parts().scene();
  }

  Stepper stepper() {
    return parts().stepper();
  }

  private Parts changing(String change) {
    if (scene().frozen) {
      throw new MoteException(
          "cannot " + change + " from a particle callback, a filter or a stage's option");
    }
    return settled();
  }

  /** The parts, once each particle is on just one rank. */
  private Parts settled() {
    population().settle();
    return parts();
  }

  Population population() {
    return parts().population();
  }

  Readings readings() {
    return parts().readings();
  }

  /** Takes the row where the particle was last seen, which need not be right. */
  Particle handle(long id, int row) {
    return engine.crew.isSplit() ? new SharedHandle(this, id, row) : new Handle(this, id, row);
  }

  /** Makes the ranks alike in what each tracks for itself, so that one can speak for all. */
  void reconcile() {
    if (!engine.crew.isLeading()) {
      Scene scene = settled().scene();
      scene.forcesStale = engine.crew.any(scene.forcesStale);
    }
  }

  void requireChangeable(String change) {
    changing(change);
  }

  Linking linking() {
    return new Linking(this, scene());
  }

  @Override
  public WorldOptions options() {
    return scene().options;
  }

  @Override
  public void configure(UnaryOperator<WorldOptions> change) {
    Stepper stepper = changing("change the world").stepper();
    WorldOptions options = change.apply(stepper.planned());
    box().requireOnePerAxis("size", options.box().dimensions());
    if (options.seed() != options().seed()) {
      throw new MoteException("the seed is fixed when the world starts");
    }
    if (!options.integrator().equals(stepper.planned().integrator())) {
      Integrators.named(options.integrator(), engine.extensions());
    }
    stepper.configure(options);
  }

  @Override
  public long stepNumber() {
    return scene().clock.step();
  }

  @Override
  public double time() {
    return scene().clock.time();
  }

  @Override
  public long count() {
    return settled().scene().particles.total();
  }

  @Override
  public void step(long steps) {
    Require.notNegative("the number of steps", (double) steps);
    if (busy()) {
      throw new MoteException("cannot step from inside a stage");
    }
    Stepper stepper = settled().stepper();
    for (long i = 0; i < steps; i++) {
      engine.beginStep();
      try {
        stepper.step();
      } catch (RuntimeException | Error failure) {
        engine.rollBack(failure);
        throw failure;
      }
      stepper.runAfterwards();
    }
  }

  @Override
  public void rearrange(Consumer<Motion> body) {
    if (busy()) {
      throw new MoteException("cannot rearrange the particles from inside a stage");
    }
    settled().stepper().rearrange(body);
    stepper().runAfterwards();
  }

  @Override
  public boolean stepping() {
    return parts().stepper().stepping();
  }

  @Override
  public void onFailure(Runnable undo) {
    parts().stepper().onFailure(undo);
  }

  @Override
  public void afterStep(Runnable task) {
    changing("save a checkpoint").stepper().afterStep(task);
  }

  @Override
  public Field addField(String name, double initial) {
    return changing("add a field").fields().add(name, initial);
  }

  @Override
  public Field hiddenField(String name) {
    return changing("add a field").scene().particles.addField("#" + name, 0);
  }

  @Override
  public double[] memory(String name, int length) {
    return scene().memories.named(name, length);
  }

  @Override
  public Field field(String name) {
    return parts().fields().named(name);
  }

  @Override
  public Optional<Field> findField(String name) {
    return parts().fields().find(name);
  }

  @Override
  public List<Field> fields() {
    return parts().fields().visible();
  }

  @Override
  public Particle add(Map<Field, Double> values) {
    return changing("add a particle").population().add(values);
  }

  @Override
  public void add(long count, ObjIntConsumer<Particle> setUp) {
    changing("add particles").population().add(count, (row, index) -> {}, setUp);
  }

  @Override
  public void add(Frame frame) {
    Parts changed = changing("add particles");
    new Intake(changed.scene(), changed.fields(), changed.population()).add(frame);
  }

  @Override
  public List<String> species() {
    return scene().species;
  }

  @Override
  public long lattice(Lattice lattice, ObjIntConsumer<Particle> setUp) {
    LatticeSites sites = new LatticeSites(lattice, scene());
    changing("add a lattice").population().add(sites.count(), sites::place, setUp);
    return sites.count();
  }

  @Override
  public void thermalize(double temperature) {
    Require.notNegative("the temperature", temperature);
    Kinetics.thermalize(changing("thermalize").scene(), temperature, engine.random.key());
  }

  @Override
  public List<Particle> particles() {
    return settled().readings().particles();
  }

  @Override
  public Optional<Particle> particle(long id) {
    return settled().readings().particle(id);
  }

  @Override
  public double[] column(Field field) {
    return settled().readings().column(field);
  }

  @Override
  public double[] peek(Field field) {
    return settled().readings().peek(field);
  }

  @Override
  public View view() {
    return view;
  }

  @Override
  public void setView(View view) {
    List<String> known =
        Stream.concat(Stream.of("speed"), fields().stream().map(Field::name)).toList();
    if (!view.color().isEmpty() && !known.contains(view.color())) {
      throw Names.unknown("color", view.color(), known);
    }
    if (!view.center().isEmpty()) {
      box().requireOnePerAxis("center", view.center().size());
    }
    this.view = view;
  }

  @Override
  public Stage define(StageSpec spec, Rule rule) {
    return changing("define a stage").stages().define(spec, rule);
  }

  @Override
  public Runnable saveStages() {
    return parts().uses().save();
  }

  @Override
  public @Nullable Object use(String behaviour, Map<String, ?> options) {
    return changing("use a behaviour").uses().use(behaviour, options);
  }

  /** Follows a change in a plugin's extensions. */
  void reapply(String plugin) {
    if (busy()) {
      throw new MoteException("plugins cannot change from inside a stage");
    }
    parts().uses().reapply(plugin);
    parts().stepper().releaseCode();
    parts().totals().forget();
  }

  @Override
  public List<Stage> stages() {
    return parts().stages().all();
  }

  @Override
  public Stage stage(String name) {
    return parts().stages().named(name);
  }

  @Override
  public List<Particle> near(Point point, double radius) {
    return settled().proximity().near(point, radius);
  }

  @Override
  public List<Particle> nearest(Point point, long count, double radius, Predicate<Particle> where) {
    return settled().proximity().nearest(point, count, radius, where);
  }

  @Override
  public List<Particle> within(double[] min, double[] max) {
    return settled().proximity().within(min, max);
  }

  @Override
  public Optional<Hit> raycast(
      Point from, double[] direction, double length, Predicate<Particle> where) {
    return settled().proximity().raycast(from, direction, length, where);
  }

  @Override
  public List<Pair> pairs(double range) {
    return PairSearch.within(settled().scene(), Require.positive("range", range));
  }

  @Override
  public Measurement measure() {
    return settled().readings().measure();
  }

  @Override
  public void warn(String message) {
    engine.settings().warnings().accept(message);
  }

  @Override
  public double checks() {
    return scene().checks;
  }

  @Override
  public double total(Rule term) {
    return settled().totals().of(term);
  }

  @Override
  public Link link(String set, Particle a, Particle b, Map<String, Double> numbers) {
    return linking().link(set, a, b, numbers);
  }

  @Override
  public boolean unlink(String set, Particle a, Particle b) {
    return linking().unlink(set, a, b);
  }

  @Override
  public List<Link> links(String set) {
    return linking().links(set);
  }

  @Override
  public List<String> linkSets() {
    return scene().links.names();
  }

  @Override
  public int[] linkEnds() {
    return linking().ends();
  }

  @Override
  public Obstacle obstacle(String name, Obstacle.Shape shape, double bounce, double friction) {
    changing("place an obstacle").scene().solids.put(box(), name, shape, bounce, friction);
    return new ObstacleHandle(this, name);
  }

  @Override
  public List<Obstacle> obstacles() {
    return scene().solids.names().stream()
        .<Obstacle>map(name -> new ObstacleHandle(this, name))
        .toList();
  }

  @Override
  public String hash() {
    return settled().readings().hash();
  }
}
