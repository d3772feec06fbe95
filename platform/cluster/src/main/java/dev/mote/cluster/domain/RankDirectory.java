package dev.mote.cluster.domain;

import dev.mote.api.Field;
import dev.mote.core.domain.Directory;
import dev.mote.core.particles.Particles;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The directory of one of several ranks. All ask at once, and a particle's owner answers. */
final class RankDirectory implements Directory {
  private static final int COLUMN = FIRST_REQUEST;
  private static final int VALUE = FIRST_REQUEST + 1;

  private final Particles particles;
  private final RankCommunicator communicator;
  private final Set<Long> gone = new HashSet<>();

  /** The id of a particle that every rank has for now, or 0. */
  private long settingUp;

  private boolean keeping;

  RankDirectory(Particles particles, RankCommunicator communicator) {
    this.particles = particles;
    this.communicator = communicator;
  }

  @Override
  public boolean exists(long id, int row) {
    return (id == settingUp && id > 0) ? row >= 0 : valueOf(Field.ID, id) != null;
  }

  @Override
  public double get(Field field, long id, int row) {
    if (id == settingUp) {
      return particles.get(field, row);
    }
    Double value = valueOf(field, id);
    if (value == null) {
      throw Directory.removed(id);
    }
    return value;
  }

  private @Nullable Double valueOf(Field field, long id) {
    return communicator.<@Nullable Double>ask(
        VALUE,
        field.index(),
        id,
        () -> {
          int row = particles.ids.rowOf((double) id);
          return communicator.fromOwner(row >= 0, row < 0 ? 0 : particles.get(field, row));
        });
  }

  @Override
  public double[] column(Field field) {
    return communicator.ask(
        COLUMN,
        field.index(),
        0,
        () -> communicator.gatherForAsker(particles.read(field), particles.count()));
  }

  @Override
  public void serve(int request, long first, long second) {
    if (request == COLUMN) {
      column(particles.fields.get((int) first));
    } else {
      valueOf(particles.fields.get((int) first), second);
    }
  }

  @Override
  public void beginSetUp(long id, boolean keep) {
    settingUp = id;
    keeping = keep;
  }

  @Override
  public void endSetUp() {
    if (settingUp != 0 && !keeping) {
      particles.rows.transfer(() -> particles.rows.remove(new int[] {particles.count() - 1}, 1));
    }
    settingUp = 0;
  }

  @Override
  public void remove(int[] rows, int length) {
    double[] ids =
        communicator.gather(
            Arrays.stream(rows, 0, length)
                .mapToDouble(row -> particles.get(Field.ID, row))
                .toArray(),
            length);
    Arrays.stream(ids).forEach(id -> gone.add((long) id));
    long total = particles.rows.total() - ids.length;
    particles.rows.remove(rows, length);
    particles.rows.setTotal(total);
  }

  @Override
  public void recount() {
    long[] total = {particles.count()};
    communicator.sum(total);
    particles.rows.setTotal(total[0]);
  }

  @Override
  public boolean isGone(long id) {
    return !gone.isEmpty() && gone.contains(id);
  }

  @Override
  public void forgetRemovals() {
    gone.clear();
  }

  @Override
  public PairEnds newPairEnds() {
    return new RemoteEnds(particles, communicator);
  }

  @Override
  public Lookups newLookups() {
    return new RemoteParticleCache(particles, communicator);
  }
}
