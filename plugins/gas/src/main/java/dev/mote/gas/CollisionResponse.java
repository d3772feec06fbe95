package dev.mote.gas;

import dev.mote.api.Motion;

/**
 * What a collision does to velocities. One that comes within the contact time of a sphere's last is
 * elastic, which prevents inelastic collapse (the TC model of Luding and McNamara, 1998).
 */
final class CollisionResponse {
  /** The restitution between spheres, that at walls, and the contact time. */
  record Law(double restitution, double bounce, double contactTime) {}

  private final SphereState spheres;
  private final Law law;
  private final double[] elasticUntil;
  private final double[] r;
  private double action;
  private double count;

  CollisionResponse(SphereState spheres, Law law, Motion motion) {
    this.spheres = spheres;
    this.law = law;
    elasticUntil = motion.write(motion.hidden("hard-spheres elastic until"));
    r = new double[spheres.dimensions];
  }

  /** Σ r·J over the collisions between spheres, J being the impulse. */
  double action() {
    return action;
  }

  double count() {
    return count;
  }

  void atWall(int axis, int i, double now) {
    spheres.advance(i, now);
    spheres.v[axis][i] *= now < elasticUntil[i] ? -1 : -law.bounce();
  }

  /** Collides i with the image of j that lies {@code shift} from it. */
  void between(int i, int j, double[] shift, double now) {
    spheres.advance(i, now);
    spheres.advance(j, now);
    double squared = 0;
    double closing = 0;
    for (int axis = 0; axis < r.length; axis++) {
      r[axis] = spheres.x[axis][i] - spheres.x[axis][j] - shift[axis];
      squared += r[axis] * r[axis];
      closing -= r[axis] * (spheres.v[axis][i] - spheres.v[axis][j]);
    }
    boolean elastic = now < elasticUntil[i] || now < elasticUntil[j];
    double reducedMass = 1 / (1 / spheres.mass[i] + 1 / spheres.mass[j]);
    double rDotImpulse = (elastic ? 2 : 1 + law.restitution()) * reducedMass * Math.max(0, closing);
    push(i, rDotImpulse / squared, now);
    push(j, -rDotImpulse / squared, now);
    action += rDotImpulse;
    count++;
  }

  private void push(int i, double impulseOverR, double now) {
    if (Double.isFinite(spheres.mass[i])) {
      for (int axis = 0; axis < r.length; axis++) {
        spheres.v[axis][i] += impulseOverR * r[axis] / spheres.mass[i];
      }
      elasticUntil[i] = now + law.contactTime();
    }
  }

  /** Makes the times count from the next step's start. */
  void endStep(double dt) {
    for (int i = 0; i < spheres.count; i++) {
      elasticUntil[i] = Math.max(0, elasticUntil[i] - dt);
    }
  }
}
