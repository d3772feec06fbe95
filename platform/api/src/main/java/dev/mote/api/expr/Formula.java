package dev.mote.api.expr;

/** Describes what a stage does to one particle or pair. It runs once, not for each particle. */
@FunctionalInterface
public interface Formula {
  void build(Code code);
}
