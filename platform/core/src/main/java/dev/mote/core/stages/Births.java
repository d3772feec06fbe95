package dev.mote.core.stages;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.core.particles.IndexSort;
import dev.mote.core.particles.IntList;
import dev.mote.core.particles.ParticleFault;
import dev.mote.kernel.call.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;

/**
 * The particles that an {@code each} stage asked for. They are added in order of parent's id and
 * then of call, whichever thread took the request.
 */
final class Births {
  private final Workspace[] workspaces;
  private final IndexSort sort = new IndexSort();
  private final IntList workers = new IntList();
  private final IntList offsets = new IntList();
  private final IntBinaryOperator byParent = this::compareParents;
  private List<List<Field>> calls = List.of();
  private int[] order = {};

  Births(Workspace[] workspaces) {
    this.workspaces = workspaces;
  }

  void start(List<List<Field>> calls) {
    this.calls = calls;
    for (Workspace workspace : workspaces) {
      workspace.clear();
    }
  }

  /**
   * Notes a callback's request. Its fields are not known beforehand, so in place of a call's number
   * it has −1 − their count, and then the index and the value of each.
   */
  static void request(Workspace workspace, double parent, Map<Field, Double> values) {
    workspace.append(parent);
    workspace.append(-1 - values.size());
    values.forEach((field, value) -> {
      workspace.append(field.index());
      workspace.append(value);
    });
  }

  void deliver(Scene scene) {
    int count = list();
    if (!scene.crew.any(count > 0)) {
      return;
    }
    int first = scene.particles.count();
    if (scene.crew.isSplit()) {
      prepareAmongRanks(scene, count);
    } else {
      scene.particles.prepare(count, scene.particles.takeIds(count));
    }
    scene.admit(count);
    scene.recount();
    for (int i = 0; i < count; i++) {
      try {
        setUp(scene, first + i, workspaces[workers.get(order[i])].births, offsets.get(order[i]));
      } catch (MoteException refused) {
        throw new ParticleFault(
            (long) parent(order[i]), "cannot add a particle: " + refused.getMessage());
      }
    }
  }

  /** A child's id follows from its place among the requests of all ranks. */
  private void prepareAmongRanks(Scene scene, int count) {
    double[] parents = new double[count];
    Arrays.setAll(parents, i -> parent(order[i]));
    double[] all = scene.crew.gather(parents, count);
    Arrays.sort(all);
    scene.particles.requireRoomFor(all.length);
    long firstId = scene.particles.takeIds(all.length);
    double[] ids = new double[count];
    for (int i = 0, place = 0; i < count; i++, place++) {
      while (all[place] < parents[i]) {
        place++;
      }
      ids[i] = (double) (firstId + place);
    }
    scene.particles.prepare(count, firstId);
    scene.particles.setFreeRows(Field.ID, ids, count);
  }

  private int list() {
    workers.clear();
    offsets.clear();
    for (int worker = 0; worker < workspaces.length; worker++) {
      for (int at = 0; at < workspaces[worker].birthsLength; ) {
        workers.add(worker);
        offsets.add(at);
        int call = (int) workspaces[worker].births[at + 1];
        at += 2 + (call < 0 ? 2 * (-1 - call) : calls.get(call).size());
      }
    }
    int count = offsets.size();
    if (order.length < count) {
      order = new int[IntList.roomy(count)];
    }
    for (int i = 0; i < count; i++) {
      order[i] = i;
    }
    sort.sort(order, 0, count, byParent);
    return count;
  }

  private int compareParents(int a, int b) {
    return Double.compare(parent(a), parent(b));
  }

  private double parent(int birth) {
    return workspaces[workers.get(birth)].births[offsets.get(birth)];
  }

  private void setUp(Scene scene, int row, double[] requests, int at) {
    int call = (int) requests[at + 1];
    for (int i = 0; i < -1 - call; i++) {
      scene.setUp(
          scene.particles.field((int) requests[at + 2 + 2 * i]), row, requests[at + 3 + 2 * i]);
    }
    for (int i = 0; call >= 0 && i < calls.get(call).size(); i++) {
      scene.setUp(calls.get(call).get(i), row, requests[at + 2 + i]);
    }
  }
}
