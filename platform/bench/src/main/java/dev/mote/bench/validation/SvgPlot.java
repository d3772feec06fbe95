package dev.mote.bench.validation;

import dev.mote.bench.validation.Plot.Point;
import dev.mote.bench.validation.Plot.Series;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A plot as SVG. */
final class SvgPlot {
  private static final int WIDTH = 420;
  private static final int LEFT = 60;
  private static final int RIGHT = 400;
  private static final int TOP = 36;
  private static final int BOTTOM = 236;
  private static final int LEGEND = 294;
  private static final int LEGEND_ROW = 17;
  private static final List<String> COLOURS =
      List.of("#1f6fb4", "#d9541e", "#23885b", "#8a4fb0", "#a07800", "#555555");

  private final StringBuilder svg = new StringBuilder();
  private final PlotAxis across;
  private final PlotAxis up;

  private SvgPlot(Plot plot) {
    List<Point> all = plot.series().stream().flatMap(series -> series.points().stream()).toList();
    across = PlotAxis.covering(all.stream().mapToDouble(Point::x));
    up = PlotAxis.covering(all.stream().mapToDouble(Point::y));
  }

  static String of(Plot plot) {
    return new SvgPlot(plot).draw(plot);
  }

  private String draw(Plot plot) {
    int height = LEGEND + LEGEND_ROW * plot.series().size();
    svg.append(
        String.format(
            Locale.ROOT,
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
            font-family="sans-serif" font-size="12" fill="#222" text-anchor="middle">
            <rect width="%1$d" height="%2$d" fill="white"/>
            """,
            WIDTH,
            height));
    text(WIDTH / 2.0, 21, " font-weight=\"bold\"", plot.title());
    text((LEFT + RIGHT) / 2.0, BOTTOM + 35, "", plot.x());
    text(-(TOP + BOTTOM) / 2.0, 16, " transform=\"rotate(-90)\"", plot.y());
    grid();
    for (int index = 0; index < plot.series().size(); index++) {
      series(plot.series().get(index), index);
    }
    return svg + "</svg>\n";
  }

  private void grid() {
    for (double tick : across.ticks()) {
      line(List.of(new Point(x(tick), TOP), new Point(x(tick), BOTTOM)), "#e2e2e2", 1);
      text(x(tick), BOTTOM + 17, "", ValidationCheck.text(tick, 10));
    }
    for (double tick : up.ticks()) {
      line(List.of(new Point(LEFT, y(tick)), new Point(RIGHT, y(tick))), "#e2e2e2", 1);
      text(LEFT - 7, y(tick) + 4, " text-anchor=\"end\"", ValidationCheck.text(tick, 10));
    }
  }

  private void series(Series series, int index) {
    String colour = COLOURS.get(index % COLOURS.size());
    List<Point> points = series.points().stream().map(p -> new Point(x(p.x()), y(p.y()))).toList();
    int row = LEGEND + LEGEND_ROW * index;
    if (series.dots()) {
      points.forEach(point -> dot(point, colour));
      dot(new Point(LEFT + 9, row - 4), colour);
    } else {
      line(points, colour, 2);
      line(List.of(new Point(LEFT, row - 4), new Point(LEFT + 18, row - 4)), colour, 2);
    }
    text(LEFT + 26, row, " text-anchor=\"start\"", series.name());
  }

  private double x(double value) {
    return LEFT + (RIGHT - LEFT) * across.share(value);
  }

  private double y(double value) {
    return BOTTOM - (BOTTOM - TOP) * up.share(value);
  }

  private void line(List<Point> points, String colour, int width) {
    String path =
        points.stream()
            .map(point -> pixels(point.x()) + "," + pixels(point.y()))
            .collect(Collectors.joining(" "));
    svg.append(
        "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%s\"/>\n"
            .formatted(path, colour, width));
  }

  private void dot(Point at, String colour) {
    svg.append(
        "<circle cx=\"%s\" cy=\"%s\" r=\"3\" fill=\"%s\"/>\n"
            .formatted(pixels(at.x()), pixels(at.y()), colour));
  }

  private void text(double x, double y, String attributes, String words) {
    svg.append(
        "<text x=\"%s\" y=\"%s\"%s>%s</text>\n"
            .formatted(pixels(x), pixels(y), attributes, escape(words)));
  }

  private static String pixels(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }

  static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
  }
}
