package dev.mote.script.graal;

import java.io.OutputStream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.HostAccess;

/** Makes the JavaScript context: the bare language, with no way to Java, files or the network. */
public final class Sandbox {
  public static final String LANGUAGE = "js";

  private Sandbox() {}

  public static Context open() {
    // Buffers let a column cross in one piece; no method of any Java object can be called.
    HostAccess buffersOnly = HostAccess.newBuilder().allowBufferAccess(true).build();
    Context context =
        Context.newBuilder(LANGUAGE)
            .allowHostAccess(buffersOnly)
            .allowExperimentalOptions(true)
            .logHandler(OutputStream.nullOutputStream())
            .option("engine.WarnInterpreterOnly", "false")
            .option("js.unhandled-rejections", "throw")
            .option("js.console", "false")
            .option("js.print", "false")
            .option("js.load", "false")
            .option("js.graal-builtin", "false")
            .option("js.polyglot-builtin", "false")
            .option("js.java-package-globals", "false")
            .option("js.global-arguments", "false")
            .option("js.locale", "en-US")
            .build();
    ArrayLiteralFix.install(context);
    return context;
  }
}
