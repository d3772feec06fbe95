package dev.mote.core.parallel;

import dev.mote.kernel.call.Accumulator;
import dev.mote.kernel.call.EmittedRows;
import dev.mote.kernel.call.Output;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The communicator of a process that is alone. */
public final class SoleCommunicator implements Communicator {
  @Override
  public int rank() {
    return 0;
  }

  @Override
  public int size() {
    return 1;
  }

  @Override
  public long max(long value) {
    return value;
  }

  @Override
  public void sum(long[] values) {}

  @Override
  public double broadcast(double value) {
    return value;
  }

  @Override
  public double[] gather(double[] values, int length) {
    return Arrays.copyOf(values, length);
  }

  @Override
  public <T> List<T> gather(List<T> own, Codec<T> codec) {
    return own;
  }

  @Override
  public EmittedRows gather(EmittedRows own, List<Output> types) {
    return own;
  }

  @Override
  public void combine(Accumulator own) {}

  @Override
  public <T extends Comparable<T>> Supplier<@Nullable T> merge(
      Supplier<@Nullable T> own, Codec<T> codec) {
    return own;
  }

  @Override
  public void barrier() {}

  @Override
  public void guard(Runnable work) {
    work.run();
  }

  @Override
  public void lead(Runnable work, Service service) {
    work.run();
  }

  @Override
  public boolean isLeading() {
    return false;
  }

  @Override
  public <T extends @Nullable Object> T ask(
      int request, long first, long second, Supplier<T> work) {
    return work.get();
  }

  @Override
  public void setApart(boolean apart) {}

  @Override
  public void refuseIfSeveral(String what, String cause, @Nullable String place) {}

  @Override
  public void checkIfSeveral(Runnable check) {}
}
