package dev.mote.app;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.WorldOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What the manual says a world with {@link Laws} does, with no grid, no list and no kernel. */
final class AllPairsModel {
  /** A particle. Its crowd is the sum of its neighbours' ids, which shows any pair missed. */
  static final class Body {
    long id;
    double[] x = new double[3];
    double[] v = new double[3];
    double mass = 1;
    double radius = 0.5;
    double crowd;

    Body copy() {
      Body copy = new Body();
      copy.id = id;
      copy.x = x.clone();
      copy.v = v.clone();
      copy.mass = mass;
      copy.radius = radius;
      copy.crowd = crowd;
      return copy;
    }
  }

  /** The forces by particle in order of id, and the totals. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Forces(double[][] on, double potential, double virial) {}

  interface Meeting {
    void of(int i, int j, double r);
  }

  final TreeMap<Long, Body> bodies = new TreeMap<>();
  WorldOptions options;
  Laws laws;
  long steps;
  long nextId = 1;

  AllPairsModel(WorldOptions options, Laws laws) {
    this.options = options;
    this.laws = laws;
  }

  AllPairsModel copy() {
    AllPairsModel copy = new AllPairsModel(options, laws);
    bodies.forEach((id, body) -> copy.bodies.put(id, body.copy()));
    copy.steps = steps;
    copy.nextId = nextId;
    return copy;
  }

  List<Body> all() {
    return new ArrayList<>(bodies.values());
  }

  void add(Body body) {
    body.id = nextId++;
    bodies.put(body.id, body);
  }

  void configure(WorldOptions changed) {
    options = changed;
    Box box = changed.box();
    for (Body body : bodies.values()) {
      for (int axis = 0; axis < box.dimensions(); axis++) {
        if (box.edge(axis) == Edge.WALL) {
          body.x[axis] = Math.clamp(body.x[axis], box.origin(axis), box.max(axis));
        }
      }
      applyEdges(body);
    }
  }

  void step() {
    steps++;
    for (int i = 0; i < laws.births(); i++) {
      Body body = new Body();
      add(body);
      for (int axis = 0; axis < options.box().dimensions(); axis++) {
        body.x[axis] = 4 + 2 * Math.sin((double) body.id * (axis + 1));
      }
    }
    move(all(), options.dt());
    List<Body> all = all();
    all.forEach(body -> body.crowd = 0);
    pairs(
        laws.census(),
        (i, j, _) -> {
          all.get(i).crowd += (double) all.get(j).id;
          all.get(j).crowd += (double) all.get(i).id;
        });
    bodies.values().removeIf(body -> body.x[0] < laws.drain());
  }

  private void move(List<Body> all, double dt) {
    double[][] first = forces().on();
    switch (options.integrator()) {
      case "euler" -> {
        kick(all, first, dt);
        all.forEach(body -> drift(body, dt));
        all.forEach(this::applyEdges);
      }
      case "verlet" -> {
        kick(all, first, dt / 2);
        all.forEach(body -> drift(body, dt));
        all.forEach(this::applyEdges);
        kick(all, forces().on(), dt / 2);
      }
      default -> {
        AllPairsModel predicted = copy();
        predicted.all().forEach(body -> drift(body, dt));
        kick(all, first, dt / 2);
        all.forEach(body -> drift(body, dt));
        kick(all, predicted.forces().on(), dt / 2);
        all.forEach(this::applyEdges);
      }
    }
  }

  private static void kick(List<Body> all, double[][] forces, double dt) {
    for (int i = 0; i < all.size(); i++) {
      for (int axis = 0; axis < 3; axis++) {
        all.get(i).v[axis] += forces[i][axis] / all.get(i).mass * dt;
      }
    }
  }

  private static void drift(Body body, double dt) {
    Arrays.setAll(body.x, axis -> body.x[axis] + body.v[axis] * dt);
  }

  private void applyEdges(Body body) {
    Box box = options.box();
    for (int axis = 0; axis < box.dimensions(); axis++) {
      double x = body.x[axis];
      if (box.wraps(axis)) {
        body.x[axis] -= box.size(axis) * Math.floor((x - box.origin(axis)) / box.size(axis));
      } else if (box.edge(axis) == Edge.WALL && box.beyond(axis, x)) {
        body.x[axis] = 2 * Math.clamp(x, box.origin(axis), box.max(axis)) - x;
        body.v[axis] *= -options.bounce();
      }
    }
  }

  Forces forces() {
    List<Body> all = all();
    double[][] on = new double[all.size()][3];
    double[] totals = new double[2];
    double contact = 2 * all.stream().mapToDouble(body -> body.radius).max().orElse(0);
    pairs(
        Math.max(laws.well(), laws.contact() ? contact : laws.push()),
        (i, j, r) -> {
          Body p = all.get(i);
          Body q = all.get(j);
          double force = Math.max(0, (laws.contact() ? p.radius + q.radius : laws.push()) - r);
          if (r < laws.well()) {
            totals[0] += Math.exp(-r * r);
            force += 2 * r * Math.exp(-r * r);
          }
          totals[1] += force * r;
          for (int axis = 0; axis < options.box().dimensions() && r > 0; axis++) {
            double part = force * options.box().nearestImage(axis, p.x[axis] - q.x[axis]) / r;
            on[i][axis] += part;
            on[j][axis] -= part;
          }
        });
    return new Forces(on, totals[0], totals[1]);
  }

  /** Each pair nearer than the range, once, in order of id. */
  void pairs(double range, Meeting meeting) {
    Box box = options.box();
    double[][] at = all().stream().map(body -> body.x).toArray(double[][]::new);
    for (int i = 0; i < at.length; i++) {
      for (int j = i + 1; j < at.length; j++) {
        if (Math.abs(box.nearestImage(0, at[i][0] - at[j][0])) < range) {
          double r = distance(at[i], at[j]);
          if (r < range) {
            meeting.of(i, j, r);
          }
        }
      }
    }
  }

  double distance(double[] a, double[] b) {
    double squared = 0;
    for (int axis = 0; axis < options.box().dimensions(); axis++) {
      double difference = options.box().nearestImage(axis, a[axis] - b[axis]);
      squared += difference * difference;
    }
    return Math.sqrt(squared);
  }

  double kinetic() {
    return all().stream()
        .filter(body -> Double.isFinite(body.mass))
        .mapToDouble(
            b -> b.mass / 2 * IntStream.range(0, 3).mapToDouble(a -> b.v[a] * b.v[a]).sum())
        .sum();
  }
}
