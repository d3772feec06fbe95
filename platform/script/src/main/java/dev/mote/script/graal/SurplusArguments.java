package dev.mote.script.graal;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.source.SourceSection;
import java.util.List;
import java.util.Objects;
import org.graalvm.polyglot.Value;

/**
 * Tells a mistake such as {@code random(1, 6)} from the arguments that a callback gets unasked, as
 * in {@code ids.map(particle)}.
 */
public final class SurplusArguments {
  private SurplusArguments() {}

  /** Whether the script itself, in the call that is running, passed more than {@code most}. */
  public static boolean areWritten(List<Value> arguments, int most) {
    return arguments.size() > most
        && !areOfArrayMethod(arguments)
        && !arguments.stream().skip(most).allMatch(Value::isNull)
        && Objects.requireNonNullElse(
            Truffle.getRuntime().iterateFrames(SurplusArguments::isOfScript, 1), false);
  }

  /** A script's function may have handed these on, as {@code (...all) => particle(...all)} does. */
  private static boolean areOfArrayMethod(List<Value> all) {
    return all.size() == 3 && all.get(1).isNumber() && all.get(2).hasArrayElements();
  }

  /** It is given the frame below the Java function's own. */
  private static Boolean isOfScript(FrameInstance caller) {
    SourceSection code = ((RootCallTarget) caller.getCallTarget()).getRootNode().getSourceSection();
    return code != null && code.isAvailable() && !code.getSource().isInternal();
  }
}
