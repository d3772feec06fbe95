package dev.mote.script.globals;

import dev.mote.api.Link;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.script.interop.Arguments;
import dev.mote.script.interop.JsValues;
import dev.mote.script.interop.Signature;
import dev.mote.script.objects.LinkObject;
import dev.mote.script.objects.ParticleObject;
import dev.mote.script.session.ScriptSession;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Value;

/** The globals that make, remove and list links. */
record LinkGlobals(ScriptSession session) {
  void register(Globals globals) {
    globals.function(new Signature("link(set, a, b, { rest, ... })", 3, 6, "rest"), this::link);
    globals.function(new Signature("unlink(set, a, b)", 3, 5), this::unlink);
    globals.function(new Signature("links(set)", 1, 1), this::links);
  }

  private Object links(Arguments call) {
    List<Link> links = session.world().links(set(call));
    return session.prelude.array(links.stream().map(this::handle).toList());
  }

  private static String set(Arguments call) {
    return JsValues.text("the name of a set of links", call.get(0));
  }

  private static List<Particle> ends(Arguments call, int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(index -> ParticleObject.of("each end of a link", call.get(index)))
        .toList();
  }

  private Object link(Arguments call) {
    // When a watched file is applied again, its particles are not added again either.
    if (session.revisions.skipping()) {
      return session.prelude.undefined();
    }
    Map<String, Double> numbers = new LinkedHashMap<>();
    int last = call.count() - 1;
    boolean hasNumbers =
        last == 5 || (last > 2 && !(JsValues.proxy(call.get(last)) instanceof ParticleObject));
    if (hasNumbers && call.has(last)) {
      Value given = JsValues.object("a link's numbers", call.get(last));
      session
          .prelude
          .keys(given)
          .forEach(key -> numbers.put(key, JsValues.fieldValue(key, given.getMember(key))));
    }
    return handle(
        session.world().link(set(call), ends(call, hasNumbers ? last - 1 : last), numbers));
  }

  private Object unlink(Arguments call) {
    return !session.revisions.skipping()
        && session.world().unlink(set(call), ends(call, call.count() - 1));
  }

  private Object handle(Link link) {
    World world = session.world();
    return new LinkObject(
        session.errors,
        link,
        (joined, key) ->
            switch (key) {
              case "a" -> session.handles.of(world, joined.a());
              case "b" -> session.handles.of(world, joined.b());
              default ->
                  session.prelude.array(
                      joined.ends().stream()
                          .<Object>map(end -> session.handles.of(world, end))
                          .toList());
            });
  }
}
