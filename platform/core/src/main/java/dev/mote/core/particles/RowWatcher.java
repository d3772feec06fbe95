package dev.mote.core.particles;

/** Hears when the place, size or occupant of a row changes. */
public interface RowWatcher {
  void rowChanged(int row);

  void allChanged();
}
