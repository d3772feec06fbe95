package dev.mote.script.interop;

import java.util.List;
import java.util.function.Function;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/** A function that scripts call and Java carries out. */
public record GlobalFunction(
    ScriptErrors errors, Signature signature, Function<Arguments, Object> body)
    implements ProxyExecutable {
  public String name() {
    return signature.name();
  }

  @Override
  public Object execute(Value... arguments) {
    Arguments call = new Arguments(errors.prelude(), signature, List.of(arguments));
    return errors.guard(() -> {
      call.check();
      return body.apply(call);
    });
  }
}
