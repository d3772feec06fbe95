package dev.mote.script.interop;

import dev.mote.api.MoteException;
import dev.mote.script.graal.SurplusArguments;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/**
 * An object that looks plain to scripts, but whose members are read and written in the engine.
 * Unknown members and refused writes are errors, in sloppy mode too.
 */
public abstract class EngineObject implements ProxyObject {
  /** What JSON.stringify and promises look for on any object. */
  private static final Set<String> OPTIONAL = Set.of("toJSON", "then");

  private final ScriptErrors errors;
  private boolean expired;

  protected EngineObject(ScriptErrors errors) {
    this.errors = errors;
  }

  /** Ends the use of a callback's argument, when the callback returns. */
  public final void expire() {
    expired = true;
  }

  protected final boolean expired() {
    return expired;
  }

  /** The members that spreading and printing show. */
  protected abstract List<String> keys();

  /** The members to offer for completion. */
  public final List<String> names() {
    return Stream.concat(keys().stream(), unlisted().stream()).toList();
  }

  /** The members that spreading and printing leave out. */
  protected List<String> unlisted() {
    return Stream.of("alive", "remove").filter(this::has).toList();
  }

  protected abstract boolean has(String key);

  /** The member's value. An unknown key is refused. */
  protected abstract Object read(String key);

  protected abstract void write(String key, Value value);

  /** What to print in place of the members, when those cannot be read or are too many. */
  protected @Nullable String summary() {
    return null;
  }

  /** What errors call a value of this type. */
  protected String noun() {
    return "an object";
  }

  /** A member that is a function. Like a global, it may serve as the callback of {@code map}. */
  protected final ProxyExecutable method(
      String usage, int count, Function<Arguments, Object> body) {
    return new GlobalFunction(errors, new Signature(usage, count, count).asCallback(), body);
  }

  /** A member that is a function of no arguments. */
  protected final ProxyExecutable method(Runnable body) {
    return arguments ->
        errors.guard(() -> {
          if (SurplusArguments.areWritten(List.of(arguments), 0)) {
            throw new MoteException("too many arguments: this method takes none");
          }
          body.run();
          return errors.prelude().undefined();
        });
  }

  final Map<String, Object> copy() {
    return errors.guard(() -> {
      Map<String, Object> members = new LinkedHashMap<>();
      keys().forEach(key -> members.put(key, read(key)));
      return members;
    });
  }

  /** Refuses a read of a member that neither this nor {@code Object.prototype} has. */
  public final void missed(String key) {
    if (!OPTIONAL.contains(key)) {
      getMember(key);
    }
  }

  @Override
  public final Object getMember(String key) {
    return errors.guard(() -> read(key));
  }

  @Override
  public final Object getMemberKeys() {
    return errors.guard(() -> ProxyArray.fromArray(keys().toArray()));
  }

  @Override
  public final boolean hasMember(String key) {
    return errors.guard(() -> has(key));
  }

  @Override
  public final void putMember(String key, Value value) {
    errors.guard(() -> {
      write(key, value);
      return value;
    });
  }

  @Override
  public final boolean removeMember(String key) {
    return errors.<Boolean>guard(() -> {
      throw new MoteException("cannot delete '" + key + "'");
    });
  }
}
