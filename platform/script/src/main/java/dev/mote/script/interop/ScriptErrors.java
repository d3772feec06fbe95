package dev.mote.script.interop;

import dev.mote.api.Interruption;
import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.script.graal.Sandbox;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Converts failures: a script gets a JavaScript Error, and Java gets a MoteException. */
public record ScriptErrors(
    Context context,
    Prelude prelude,
    SourceLines lines,
    ValueFormatter formatter,
    Interrupter interrupter) {
  private static final String TOO_DEEP =
      "the call stack is full: does a function call itself without end?";
  private static final String NO_MEMORY = "out of memory";
  private static final Pattern UNDEFINED = Pattern.compile("ReferenceError: (\\S+) is not defined");

  /** CommonJS's names, and the failure of {@code import()} where no file may be read. */
  private static final Pattern MODULE_USE =
      Pattern.compile(
          "ReferenceError: (require|module|exports) is not defined"
              + "|\\w*Error: (Operation is not allowed for|Cannot load module|Cannot find module).*");

  /**
   * Runs Java on behalf of a script, which gets any refusal as an Error that it can catch. Its
   * message begins with the place, if the refusal has one.
   */
  public <T> T guard(Supplier<T> work) {
    interrupter.check();
    try {
      return work.get();
    } catch (Interruption stop) {
      // The script could catch this one, so have JavaScript itself stopped as well.
      interrupter.request();
      throw stop;
    } catch (MoteException refusal) {
      prelude.call("raise", refusal.describe(), refusal);
      throw refusal;
    }
  }

  /** Whatever came out of JavaScript, in the user's terms. */
  public MoteException translate(Throwable thrown) {
    if (isOutOfMemory(thrown)) {
      MemoryReserve.release();
    }
    return thrown instanceof PolyglotException polyglot
        ? fromScript(polyglot)
        : fromJava(thrown, null);
  }

  /** It must work in a full heap, where even linking a pattern switch would fail. */
  private static boolean isOutOfMemory(@Nullable Throwable thrown) {
    if (thrown instanceof PolyglotException polyglot) {
      return polyglot.isHostException()
          ? isOutOfMemory(polyglot.asHostException())
          : polyglot.isResourceExhausted();
    }
    return thrown instanceof OutOfMemoryError
        || (thrown instanceof Error && isOutOfMemory(thrown.getCause()));
  }

  private static MoteException fromJava(Throwable thrown, @Nullable String place) {
    return switch (thrown) {
      case MoteException known -> known;
      case StackOverflowError _ -> new MoteException(TOO_DEEP, place, thrown);
      case Error _ when isOutOfMemory(thrown) -> new MoteException(NO_MEMORY, place, thrown);
      default -> new MoteException("internal error: " + thrown, place, thrown);
    };
  }

  private MoteException fromScript(PolyglotException thrown) {
    if (thrown.isInterrupted() || thrown.isCancelled()) {
      return Interrupter.interruption();
    }
    String place = SourceLines.text(lines.origin(thrown));
    if (thrown.isHostException()) {
      return fromJava(thrown.asHostException(), place);
    }
    String message = String.valueOf(thrown.getMessage());
    if (message.equals("RangeError: Maximum call stack size exceeded")) {
      return new MoteException(TOO_DEEP, place, thrown);
    }
    if (thrown.isResourceExhausted()) {
      return new MoteException(message.contains("Stack") ? TOO_DEEP : NO_MEMORY, place, thrown);
    }
    try {
      return fromValue(thrown, place);
    } catch (PolyglotException undescribable) {
      return new MoteException(message, place, thrown);
    }
  }

  private MoteException fromValue(PolyglotException thrown, @Nullable String place) {
    String message = String.valueOf(thrown.getMessage());
    Value error = thrown.getGuestObject();
    if (error == null) {
      return new MoteException(message, place, thrown);
    }
    Value cause = prelude.call("causeOf", error);
    if (cause.isHostObject() && cause.asHostObject() instanceof MoteException refusal) {
      String text = prelude.call("text", error.getMember("message")).asString();
      // The script may have added to the message, which names the place as the exception does.
      return refusal.place() == null
          ? new MoteException(text, place, refusal)
          : new MoteException(
              text.replaceFirst(Pattern.quote(refusal.place() + ": "), ""),
              refusal.place(),
              refusal);
    }
    if (!prelude.call("isError", error).asBoolean()) {
      return new MoteException("uncaught " + formatter.inspect(error), place, thrown);
    }
    return new MoteException(message + hint(message), place, thrown);
  }

  private String hint(String message) {
    if (MODULE_USE.matcher(message).matches()) {
      return "; " + SyntaxErrors.NO_MODULES;
    }
    Matcher undefined = UNDEFINED.matcher(message);
    if (!undefined.matches()) {
      return "";
    }
    Set<String> known = new TreeSet<>(context.getBindings(Sandbox.LANGUAGE).getMemberKeys());
    known.addAll(prelude.keys(prelude.call("builtIns")));
    // A variable read before its declaration has run is among them.
    return known.contains(undefined.group(1)) ? "" : Names.suggestion(undefined.group(1), known);
  }
}
