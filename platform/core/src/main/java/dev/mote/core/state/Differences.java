package dev.mote.core.state;

import java.util.ArrayList;
import java.util.List;

/** How a checkpoint differs from the world that takes it. */
public final class Differences {
  final List<String> warnings = new ArrayList<>();
  private boolean affectForces;

  public void warn(String warning) {
    warnings.add(warning);
  }

  /** For a value that the checkpoint overrules. */
  public void warn(String what, String saved, String own) {
    warn(what + " is " + saved + " from the checkpoint, in place of " + own);
  }

  /** Says that the checkpoint's forces will not do for this world. */
  public void invalidateForces() {
    affectForces = true;
  }

  public boolean affectForces() {
    return affectForces;
  }
}
