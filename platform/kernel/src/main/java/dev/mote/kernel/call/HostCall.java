package dev.mote.kernel.call;

/** Java code that a kernel calls, for one lane at a time. */
@FunctionalInterface
public interface HostCall {
  int MOST_ARGUMENTS = 16;

  double apply(double[] arguments, Workspace workspace);
}
