package dev.mote.script;

import dev.mote.api.MoteException;
import java.util.List;
import org.graalvm.polyglot.Value;

/** The arguments of one call to a global function. */
final class Call {
  private final Prelude prelude;
  private final Signature signature;
  private final Value[] arguments;

  Call(Prelude prelude, Signature signature, Value[] arguments) {
    this.prelude = prelude;
    this.signature = signature;
    this.arguments = arguments;
    if (arguments.length < signature.least()) {
      throw misuse("too few arguments");
    }
    requireAtMost(signature.most());
  }

  void requireAtMost(int most) {
    if (signature.callback()
        ? SurplusArguments.areWritten(arguments, most)
        : arguments.length > most) {
      throw misuse("too many arguments");
    }
  }

  /** An error that shows how the function is called. */
  MoteException misuse(String fault) {
    return new MoteException(fault + ": call it as " + signature.usage());
  }

  int count() {
    return arguments.length;
  }

  List<Value> all() {
    return List.of(arguments);
  }

  /** The argument, or undefined. */
  Value get(int index) {
    return index < arguments.length ? arguments[index] : prelude.undefined();
  }

  boolean has(int index) {
    return !get(index).isNull();
  }

  Options options(int index) {
    return options(get(index));
  }

  Options options(Value object) {
    return new Options(prelude, signature.name(), signature.options(), object);
  }
}
