package dev.mote.script;

import java.util.function.Function;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/** A function that scripts call and Java carries out. */
final class GlobalFunction implements ProxyExecutable {
  private final Session session;
  private final Signature signature;
  private final Function<Call, Object> body;

  GlobalFunction(Session session, Signature signature, Function<Call, Object> body) {
    this.session = session;
    this.signature = signature;
    this.body = body;
  }

  String name() {
    return signature.name();
  }

  @Override
  public Object execute(Value... arguments) {
    return session
        .errors()
        .guard(() -> body.apply(new Call(session.prelude(), signature, arguments)));
  }
}
