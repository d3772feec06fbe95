package dev.mote.script.lower.outer;

import dev.mote.script.graal.ContextInspector;
import dev.mote.script.graal.JsFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A function to translate, and what surrounds it.
 *
 * @param function as {@link ContextInspector#unwrap} gives it, or a {@link JsFunction}
 * @param setsUp whether it is the callback of {@code add} or {@code lattice}, whose kernel must
 *     give the interpreter's very bits
 * @param isOwnScript tells the user's scripts, by name, from those of plugins and from eval's
 * @param usedAt the user's line that led to the function, if that is not the user's own
 */
public record Subject(
    Object function, boolean setsUp, Predicate<String> isOwnScript, @Nullable String usedAt) {}
