package dev.mote.script.interop;

import dev.mote.api.MoteException;
import dev.mote.script.graal.SurplusArguments;
import java.util.List;
import org.graalvm.polyglot.Value;

/** The arguments of one call to a global function. */
public record Arguments(Prelude prelude, Signature signature, List<Value> all) {
  /** Refuses too few or too many. */
  void check() {
    if (count() < signature.least()) {
      throw misuse("too few arguments");
    }
    requireAtMost(signature.most());
  }

  public void requireAtMost(int most) {
    if (signature.callback() ? SurplusArguments.areWritten(all, most) : count() > most) {
      throw misuse("too many arguments");
    }
  }

  /** An error that shows how the function is called. */
  public MoteException misuse(String fault) {
    return new MoteException(fault + ": call it as " + signature.usage());
  }

  public int count() {
    return all.size();
  }

  /** The argument, or undefined. */
  public Value get(int index) {
    return index < count() ? all.get(index) : prelude.undefined();
  }

  public boolean has(int index) {
    return !get(index).isNull();
  }

  public CallOptions options(int index) {
    return options(get(index));
  }

  public CallOptions options(Value object) {
    return new CallOptions(prelude, signature.name(), signature.options(), object);
  }
}
