package dev.mote.script.session;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.plugin.Callable;
import dev.mote.api.plugin.Option;
import dev.mote.script.interop.CallOptions;
import dev.mote.script.interop.JsValues;
import java.util.List;
import java.util.Optional;
import org.graalvm.polyglot.Value;

/** Reads the options that a JavaScript behaviour declares. */
record DeclaredOptions(ScriptSession session) {
  private static final List<String> KEYS =
      List.of("help", "default", "type", "choices", "optional");
  private static final List<String> TYPES =
      List.of("number", "count", "numbers", "boolean", "string", "function");

  List<Option<?>> read(Value declarations) {
    return session.prelude.keys(JsValues.object("options", declarations)).stream()
        .<Option<?>>map(name -> option(name, declarations.getMember(name)))
        .toList();
  }

  private Option<?> option(String name, Value declaration) {
    if (!JsValues.isObject(declaration)) {
      throw JsValues.refusal(
          "the option '" + name + "'", "declared as { default, help }", declaration);
    }
    CallOptions given = new CallOptions(session.prelude, name, KEYS, declaration);
    Option<?> option = typed(name, given);
    Optional<Object> fallback =
        given.find("default").map(value -> new BehaviourValues(session).toJava(name, value));
    if (fallback.isPresent()) {
      return option.withDefault(fallback.get());
    }
    boolean optional = given.find("optional", JsValues::flag).orElse(false);
    return optional ? option.optional() : option;
  }

  private static Option<?> typed(String name, CallOptions given) {
    String help = given.find("help", JsValues::text).orElse("");
    Optional<Value> choices = given.find("choices");
    if (choices.isPresent()) {
      return Option.choice(name, help, words(choices.get()));
    }
    String type =
        given
            .find("type", JsValues::text)
            .or(() -> given.find("default").map(DeclaredOptions::typeOf))
            .orElseThrow(
                () -> new MoteException("the option '" + name + "' needs a default or a type"));
    return switch (type) {
      case "number" -> Option.number(name, help);
      case "count" -> Option.count(name, help);
      case "numbers" -> Option.numbers(name, help);
      case "boolean" -> Option.flag(name, help);
      case "string" -> Option.text(name, help);
      case "function" -> Option.of(name, type, help, DeclaredOptions::function);
      default -> throw Names.unknown("option type", type, TYPES);
    };
  }

  private static String[] words(Value choices) {
    if (!choices.hasArrayElements()) {
      throw JsValues.refusal("choices", "an array of strings", choices);
    }
    return JsValues.elements(choices, word -> JsValues.text("each choice", word))
        .toArray(String[]::new);
  }

  private static String typeOf(Value fallback) {
    if (fallback.isBoolean()) {
      return "boolean";
    } else if (fallback.isString()) {
      return "string";
    } else if (fallback.canExecute()) {
      return "function";
    }
    return fallback.hasArrayElements() ? "numbers" : "number";
  }

  private static Callable function(String name, Object value) {
    if (value instanceof Callable function) {
      return function;
    }
    throw new MoteException(name + " must be a function");
  }
}
