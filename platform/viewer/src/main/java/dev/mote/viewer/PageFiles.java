package dev.mote.viewer;

import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's files, from the jar. */
final class PageFiles {
  private static final String OWN = "/dev/mote/viewer/page/";
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

  /** A folder's name has no dot, so no path leads out of the two above. */
  private static final Pattern NAME =
      Pattern.compile("(lib/)?((?:[\\w-]+/){0,3}[\\w-][\\w.-]*\\.(html|js|css|svg))");

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

  private PageFiles() {}

  static void serveIndex(Context request) throws IOException {
    if (request.path().endsWith("/")) {
      send(request, "index.html");
    } else {
      // The page's relative addresses need the slash.
      request.redirect(request.path() + "/");
    }
  }

  static void serve(Context request) throws IOException {
    send(request, request.pathParam("file"));
  }

  private static void send(Context request, String file) throws IOException {
    Matcher name = NAME.matcher(file);
    if (!name.matches()) {
      throw new NotFoundResponse();
    }
    String resource = (name.group(1) == null ? OWN : UPLOT) + name.group(2);
    try (InputStream content = PageFiles.class.getResourceAsStream(resource)) {
      if (content == null) {
        throw new NotFoundResponse();
      }
      request.contentType(TYPES.get(name.group(3)) + "; charset=utf-8");
      request.result(content.readAllBytes());
    }
  }
}
