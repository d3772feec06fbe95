package dev.mote.core.solids;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** One thread's search for the solid surfaces near a point. A steady search allocates nothing. */
public final class SurfaceProbe {
  /** A contact's distance, normal, velocity, arm and solid. */
  private static final int WIDTH = 11;

  private final IntArrayList found = new IntArrayList();
  private final double[] at = new double[3];
  private final double[] none = new double[3];
  private final double[] relative = new double[3];
  private final double[] normal = new double[3];
  private double[] contacts = new double[16 * WIDTH];
  private int count;

  /** False only if no point of a box has a surface within the reach. */
  public boolean anyNear(Solids solids, double[] least, double[] most, double reach) {
    SolidTree tree = solids.tree();
    Box box = tree.box;
    double half = 0;
    for (int axis = 0; axis < box.dimensions(); axis++) {
      if (box.edge(axis) == Edge.WALL
          && (least[axis] - reach < box.origin(axis) || most[axis] + reach > box.max(axis))) {
        return true;
      }
      at[axis] = tree.wrapped(axis, least[axis] / 2 + most[axis] / 2);
      half = Math.max(half, most[axis] / 2 - least[axis] / 2);
    }
    tree.gather(at, none, 0, reach + half, found);
    return !found.isEmpty();
  }

  /** Finds a contact with each surface that is closer than the reach, nearest first. */
  public int find(Solids solids, double[] point, double reach) {
    SolidTree tree = solids.tree();
    Box box = tree.box;
    count = 0;
    for (int axis = 0; axis < 3; axis++) {
      at[axis] = axis < box.dimensions() ? tree.wrapped(axis, point[axis]) : 0;
    }
    for (int side = 0; side < 2 * box.dimensions(); side++) {
      int axis = side / 2;
      double distance = side % 2 == 0 ? at[axis] - box.origin(axis) : box.max(axis) - at[axis];
      if (box.edge(axis) == Edge.WALL && distance < reach) {
        Arrays.fill(normal, 0);
        normal[axis] = 1 - 2 * (side % 2);
        add(Math.max(0, distance), none, none, -1);
      }
    }
    tree.gather(at, none, 0, reach, found);
    for (int i = 0; i < found.size(); i++) {
      SolidTree.Image image = tree.images[found.getInt(i)];
      for (int axis = 0; axis < 3; axis++) {
        relative[axis] = at[axis] - image.centre()[axis];
      }
      double distance = image.solid().form.distance(relative, normal);
      if (distance >= 0 && distance < reach) {
        for (int axis = 0; axis < 3; axis++) {
          relative[axis] -= distance * normal[axis];
        }
        add(distance, image.solid().velocity, relative, solids.indexOf(image.solid()));
      }
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      boolean hidden = false;
      for (int j = 0; j < kept; j++) {
        double cosine =
            normal(i, 0) * normal(j, 0) + normal(i, 1) * normal(j, 1) + normal(i, 2) * normal(j, 2);
        hidden |= cosine > 0.94 || distance(i) * cosine >= distance(j) * 0.999;
      }
      if (!hidden) {
        System.arraycopy(contacts, WIDTH * i, contacts, WIDTH * kept++, WIDTH);
      }
    }
    return kept;
  }

  private void add(double distance, double[] velocity, double[] arm, int solid) {
    if (WIDTH * count == contacts.length) {
      contacts = Arrays.copyOf(contacts, 2 * contacts.length);
    }
    int place = count++;
    for (; place > 0 && distance(place - 1) > distance; place--) {
      System.arraycopy(contacts, WIDTH * (place - 1), contacts, WIDTH * place, WIDTH);
    }
    contacts[WIDTH * place] = distance;
    System.arraycopy(normal, 0, contacts, WIDTH * place + 1, 3);
    System.arraycopy(velocity, 0, contacts, WIDTH * place + 4, 3);
    System.arraycopy(arm, 0, contacts, WIDTH * place + 7, 3);
    contacts[WIDTH * place + 10] = solid;
  }

  public double distance(int contact) {
    return contacts[WIDTH * contact];
  }

  /** The unit vector from the surface to the point. */
  public double normal(int contact, int axis) {
    return contacts[WIDTH * contact + 1 + axis];
  }

  /** The velocity of the surface's nearest point. */
  public double velocity(int contact, int axis) {
    return contacts[WIDTH * contact + 4 + axis];
  }

  /** The way from the obstacle's pivot to the surface's nearest point. */
  public double arm(int contact, int axis) {
    return contacts[WIDTH * contact + 7 + axis];
  }

  /** The obstacle's number, or -1 for an edge of the box. */
  public int solid(int contact) {
    return (int) contacts[WIDTH * contact + 10];
  }
}
