// Makes a plugin of a fragment of Java, and uses it.

const APPLY = 'public Object apply(World world, Options options)';
const USE = "use('example'); step(10)";

// For each form: the interface, the class's members, and what to type so that they run.
const FORMS = {
  'statements of Behaviour.apply': ['Behaviour', code => `${APPLY} { if (true) { ${code} } return null; }`, USE],
  'members of Behaviour': ['Behaviour', code => `${code} ${APPLY} { return null; }`, USE],
  'members of Integrator': ['Integrator', code => code, "world.integrator = 'example'; step(10)"],
  'members of Format.Writing': ['Format.Writing', code => code, "save('saved.example')"],
  'members of Command': ['Command', code => code, ':example'],
};

export async function runFragment(form, code, scratch) {
  if (!FORMS[form]) throw new Error(`unknown form of Java '${form}'`);
  const [type, members, use] = FORMS[form];
  const service = type === 'Integrator' ? 'dev.mote.api.Integrator' : `dev.mote.api.plugin.${type.split('.')[0]}`;
  scratch.write('fragment/Example.java', `
    import dev.mote.api.*;
    import dev.mote.api.expr.*;
    import dev.mote.api.plugin.*;
    import java.util.*;
    import java.util.function.*;
    public class Example implements ${type} {
      public String name() { return "example"; }
      public String help() { return "An example."; }
      ${members(code)}
    }`);
  scratch.write(`fragment/jar/META-INF/services/${service}`, 'Example\n');
  scratch.write('fragment/manifest', 'Plugin-Id: example\nPlugin-Version: 1.0.0\n');
  // lib is that of the project which the page has made with mote plugin new.
  await scratch.shell(`
    javac -cp lib/mote-api.jar -d fragment/jar fragment/Example.java
    jar --create --file example.jar --manifest fragment/manifest -C fragment/jar .
    rm -r fragment`);
  await scratch.startPrompt('--plugin example.jar');
  await scratch.type(`world({ size: [10, 10] }); add({ x: 5, y: 5, vx: 1 }); move()\n${use}\n`);
  await scratch.endPrompt();
}
