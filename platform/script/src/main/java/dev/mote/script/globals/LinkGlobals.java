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
import org.graalvm.polyglot.Value;

/** The globals that make, remove and list links. */
record LinkGlobals(ScriptSession session) {
  void register(Globals globals) {
    globals.function(new Signature("link(set, a, b, { rest, ... })", 3, 4, "rest"), this::link);
    globals.function(new Signature("unlink(set, a, b)", 3, 3), this::unlink);
    globals.function(new Signature("links(set)", 1, 1), this::links);
  }

  private Object links(Arguments call) {
    List<Link> links = session.world().links(set(call));
    return session.prelude.array(links.stream().map(this::handle).toList());
  }

  private static String set(Arguments call) {
    return JsValues.text("the name of a set of links", call.get(0));
  }

  private static Particle end(Arguments call, int index) {
    return ParticleObject.of("each end of a link", call.get(index));
  }

  private Object link(Arguments call) {
    // When a watched file is applied again, its particles are not added again either.
    if (session.revisions.skipping()) {
      return session.prelude.undefined();
    }
    Map<String, Double> numbers = new LinkedHashMap<>();
    if (call.has(3)) {
      Value given = JsValues.object("a link's numbers", call.get(3));
      session
          .prelude
          .keys(given)
          .forEach(key -> numbers.put(key, JsValues.fieldValue(key, given.getMember(key))));
    }
    return handle(session.world().link(set(call), end(call, 1), end(call, 2), numbers));
  }

  private Object unlink(Arguments call) {
    return !session.revisions.skipping()
        && session.world().unlink(set(call), end(call, 1), end(call, 2));
  }

  private Object handle(Link link) {
    World world = session.world();
    return new LinkObject(session.errors, link, particle -> session.handles.of(world, particle));
  }
}
