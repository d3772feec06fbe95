package dev.mote.script.interop;

/** A script's object that can stand for a point. */
public interface Located {
  /** A coordinate for each axis. */
  double[] position();
}
