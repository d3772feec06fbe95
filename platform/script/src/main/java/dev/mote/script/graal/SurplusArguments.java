package dev.mote.script.graal;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.FrameInstance;
import com.oracle.truffle.api.source.SourceSection;
import java.util.Arrays;
import java.util.Objects;
import org.graalvm.polyglot.Value;

/**
 * Tells a mistake such as {@code random(1, 6)} from the arguments that a callback gets unasked, as
 * in {@code ids.map(particle)}.
 */
public final class SurplusArguments {
  private SurplusArguments() {}

  /** Whether the script itself, in the call that is running, passed more than {@code most}. */
  public static boolean areWritten(Value[] arguments, int most) {
    return arguments.length > most
        && !areOfArrayMethod(arguments)
        && !Arrays.stream(arguments).skip(most).allMatch(Value::isNull)
        && Objects.requireNonNullElse(
            Truffle.getRuntime().iterateFrames(SurplusArguments::isOfScript, 1), false);
  }

  /** A script's function may have handed these on, as {@code (...all) => particle(...all)} does. */
  private static boolean areOfArrayMethod(Value[] arguments) {
    return arguments.length == 3 && arguments[1].isNumber() && arguments[2].hasArrayElements();
  }

  /** It is given the frame below the Java function's own. */
  private static Boolean isOfScript(FrameInstance caller) {
    SourceSection code = ((RootCallTarget) caller.getCallTarget()).getRootNode().getSourceSection();
    return code != null && code.isAvailable() && !code.getSource().isInternal();
  }
}
