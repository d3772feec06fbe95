package dev.mote.core.stages;

import dev.mote.core.parallel.Crew;
import dev.mote.kernel.call.Workspace;

/** What callbacks report besides their outputs, such as broken links and candidates for a match. */
final class Reports {
  private static final double[] NONE = {};

  private Reports() {}

  /** Takes those of every thread on every rank, end to end. */
  static double[] all(Workspace[] workspaces, Crew crew) {
    int length = 0;
    for (Workspace workspace : workspaces) {
      length += workspace.birthsLength;
    }
    if (!crew.any(length > 0)) {
      return NONE;
    }
    double[] own = new double[length];
    for (Workspace workspace : workspaces) {
      length -= workspace.birthsLength;
      System.arraycopy(workspace.births, 0, own, length, workspace.birthsLength);
      workspace.clear();
    }
    return crew.isSplit() ? crew.gather(own, own.length) : own;
  }
}
