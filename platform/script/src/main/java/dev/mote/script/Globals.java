package dev.mote.script;

import dev.mote.api.Storage;
import java.io.PrintStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** The registry of mote's globals. Each topic has a file, and one line in {@link #standard}. */
final class Globals {
  private final Session session;
  private final Map<String, Object> values = new LinkedHashMap<>();
  private final Map<String, List<String>> optionKeys = new LinkedHashMap<>();

  private Globals(Session session) {
    this.session = session;
  }

  static Globals standard(Session session, PrintStream out, @Nullable Storage storage) {
    Globals globals = new Globals(session);
    new WorldGlobals(session).register(globals);
    new ParticleGlobals(session).register(globals);
    new StageGlobals(session).register(globals);
    new BehaviourGlobals(session).register(globals);
    new QueryGlobals(session).register(globals);
    new ProximityGlobals(session).register(globals);
    new ParameterGlobals(session).register(globals);
    new ViewGlobals(session).register(globals);
    new BlockGlobals(session).register(globals);
    new RandomGlobals(session).register(globals);
    new FileGlobals(session, storage).register(globals);
    new UtilityGlobals(session, out).register(globals);
    return globals;
  }

  /** Adds a function that gives a value. */
  GlobalFunction function(Signature signature, Function<Call, Object> body) {
    GlobalFunction function = new GlobalFunction(session, signature, body);
    value(signature.name(), function, signature.options());
    return function;
  }

  /** Adds a function that gives undefined. */
  GlobalFunction procedure(Signature signature, Consumer<Call> body) {
    return function(signature, givingUndefined(body));
  }

  Function<Call, Object> givingUndefined(Consumer<Call> body) {
    return call -> {
      body.accept(call);
      return session.prelude().undefined();
    };
  }

  void value(String name, Object value, List<String> options) {
    values.put(name, value);
    declared(name, options);
  }

  /** Lists a global that the prelude declares. */
  void declared(String name, List<String> options) {
    optionKeys.put(name, options);
  }

  /** The name of every global, with the keys of its options object. */
  Map<String, List<String>> optionKeys() {
    return Collections.unmodifiableMap(optionKeys);
  }

  /** The globals that scripts may shadow, as mote made them. */
  Map<String, Object> values() {
    return Collections.unmodifiableMap(values);
  }

  /** Makes them properties of the global object, which scripts may shadow. */
  void install() {
    Value bindings = session.context().getBindings(Sandbox.LANGUAGE);
    values.forEach(bindings::putMember);
    ProxyExecutable missed =
        arguments -> {
          if (Values.proxy(arguments[0]) instanceof LiveMembers live) {
            live.missed(arguments[1].asString());
          }
          return true;
        };
    // Callable Java objects have a prototype of their own.
    session.prelude().call("watchMisses", missed, missed);
    session.prelude().call("watchMisses", new ParamsObject(session), missed);
  }
}
