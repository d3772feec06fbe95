package dev.mote.core.particles;

import dev.mote.api.Field;
import org.jspecify.annotations.Nullable;

/**
 * Counts changes to the particles, so that whatever was worked out from them can tell if it holds.
 */
public final class Edits {
  private long positions;
  private long radii;
  private long arrangement;
  private @Nullable RowWatcher watcher;

  Edits() {}

  /** Changes whenever a position may have. */
  public long positions() {
    return positions;
  }

  /** Changes whenever a radius may have. */
  public long radii() {
    return radii;
  }

  /** Changes whenever a particle may be in another row. */
  public long arrangement() {
    return arrangement;
  }

  /** Has one listener told of these changes, row by row where that is known. */
  public void watch(RowWatcher watcher) {
    this.watcher = watcher;
  }

  void oneRow(Field field, int row) {
    if (count(field) && watcher != null) {
      watcher.rowChanged(row);
    }
  }

  void anyRow(Field field) {
    if (count(field) && watcher != null) {
      watcher.allChanged();
    }
  }

  void everything() {
    anyRow(Field.X);
    anyRow(Field.RADIUS);
    anyRow(Field.ID);
  }

  /** Returns whether the field is one that counts. */
  private boolean count(Field field) {
    if (field.isPosition()) {
      positions++;
    } else if (field.index() == Field.RADIUS.index()) {
      radii++;
    } else if (field.index() == Field.ID.index()) {
      arrangement++;
    } else {
      return false;
    }
    return true;
  }
}
