package dev.mote.script.interop;

import dev.mote.api.MoteException;
import dev.mote.script.graal.SurplusArguments;
import java.util.List;
import org.graalvm.polyglot.Value;

/** The arguments of one call to a global function. */
public final class Arguments {
  private final Prelude prelude;
  private final Signature signature;
  private final Value[] arguments;

  Arguments(Prelude prelude, Signature signature, Value[] arguments) {
    this.prelude = prelude;
    this.signature = signature;
    this.arguments = arguments;
    if (arguments.length < signature.least()) {
      throw misuse("too few arguments");
    }
    requireAtMost(signature.most());
  }

  public void requireAtMost(int most) {
    if (signature.callback()
        ? SurplusArguments.areWritten(arguments, most)
        : arguments.length > most) {
      throw misuse("too many arguments");
    }
  }

  /** An error that shows how the function is called. */
  public MoteException misuse(String fault) {
    return new MoteException(fault + ": call it as " + signature.usage());
  }

  public int count() {
    return arguments.length;
  }

  public List<Value> all() {
    return List.of(arguments);
  }

  /** The argument, or undefined. */
  public Value get(int index) {
    return index < arguments.length ? arguments[index] : prelude.undefined();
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
