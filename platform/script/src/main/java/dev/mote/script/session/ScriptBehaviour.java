package dev.mote.script.session;

import dev.mote.api.MoteException;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Option;
import dev.mote.api.plugin.Options;
import dev.mote.script.interop.Arguments;
import dev.mote.script.interop.GlobalFunction;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Signature;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A behaviour written in JavaScript: a file that calls {@code behaviour({...})} once. */
public record ScriptBehaviour(
    ScriptSession session, String name, String help, List<Option<?>> options, Value function)
    implements Behaviour {
  private static final Signature DECLARATION =
      new Signature("behaviour({ help, options, apply })", 1, 1, "help", "options", "apply");

  /** Evaluates the file. It sees {@code globals} whatever scripts have done to those names. */
  public static Behaviour read(
      ScriptSession session, Map<String, Object> globals, String name, String place, String text) {
    List<Behaviour> declared = new ArrayList<>();
    Map<String, Object> scope = new LinkedHashMap<>(globals);
    Value builtIns = session.prelude.call("builtIns");
    session.prelude.keys(builtIns).forEach(key -> scope.put(key, builtIns.getMember(key)));
    scope.put(
        DECLARATION.name(),
        new GlobalFunction(
            session.errors,
            DECLARATION,
            call -> {
              if (!declared.isEmpty()) {
                throw new MoteException("a file declares only one behaviour");
              }
              declared.add(declare(session, name, call));
              return session.prelude.undefined();
            }));
    session.withoutWorld(() -> session.scripts.evaluateApart(place, text, scope));
    if (declared.isEmpty()) {
      throw new MoteException("it never calls " + DECLARATION.usage(), place, null);
    }
    return declared.getFirst();
  }

  private static Behaviour declare(ScriptSession session, String name, Arguments call) {
    var given = call.options(0);
    return new ScriptBehaviour(
        session,
        name,
        given.find("help", JsValues::text).orElse(""),
        given.find("options").map(new DeclaredOptions(session)::read).orElse(List.of()),
        JsValues.function("apply", given.required("apply")));
  }

  @Override
  public @Nullable Object apply(World world, Options given) {
    return session.invoker.call(() -> {
      BehaviourValues values = new BehaviourValues(session);
      Map<String, Object> chosen = new LinkedHashMap<>();
      for (Option<?> option : options) {
        given.find(option).ifPresent(value -> chosen.put(option.name(), value));
      }
      session.state.protect(world);
      Value result = session.revisions.inBehaviour(() -> function.execute(values.toScript(chosen)));
      return values.toJava("the result of " + name, result);
    });
  }
}
