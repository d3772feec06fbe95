package dev.mote.io.picture;

import dev.mote.render.Palette;
import dev.mote.render.Snapshot;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.function.DoubleConsumer;

/** The strip under the scene: the step and the count, and a legend if particles are coloured. */
final class FooterLayer implements Layer {
  // Widths of the picture, in pixels.
  private static final int NARROWEST = 320;
  private static final int NARROWEST_IN_ONE_ROW = 800;

  // Lengths in pens.
  private static final double ROW = 24;
  private static final double GAP = 7;
  private static final double BAR = 100;
  private static final double SWATCH = 4;

  private static final int LONGEST_NAME = 16;

  /** A part of the legend, which draws itself from a given left edge. */
  private record Piece(double width, DoubleConsumer draw) {}

  /** In pixels; 0 where the picture is too small for words. */
  static int height(Snapshot snapshot, int width) {
    int rows = width < NARROWEST ? 0 : legendHasOwnRow(snapshot, width) ? 2 : 1;
    return (int) (rows * ROW * Camera.pen(width));
  }

  private static boolean legendHasOwnRow(Snapshot snapshot, int width) {
    return width < NARROWEST_IN_ONE_ROW && !snapshot.view.color().isEmpty();
  }

  @Override
  public void draw(Snapshot snapshot, Camera camera, Canvas canvas) {
    int height = height(snapshot, canvas.width);
    if (height == 0) {
      return;
    }
    int top = canvas.height - height;
    canvas.fill(0, top, canvas.width, canvas.height, Palette.BACKGROUND);
    double margin = Camera.MARGIN * canvas.width;
    // Upright and level strokes are crisp through the middle of a pixel.
    double middle = Math.floor(top + 0.35 * ROW * camera.pen) + 0.5;
    StrokeFont lettering = new StrokeFont(canvas, camera.pen);
    lettering.write(caption(snapshot), margin, middle);
    if (snapshot.values.length == 0) {
      return;
    }
    boolean below = legendHasOwnRow(snapshot, canvas.width);
    double y = below ? middle + ROW * camera.pen : middle;
    List<Piece> pieces = new Legend(canvas, lettering, camera.pen, y).pieces(snapshot);
    double gap = GAP * camera.pen;
    double width = pieces.stream().mapToDouble(piece -> piece.width() + gap).sum() - gap;
    double x = below ? margin : canvas.width - margin - width;
    for (Piece piece : pieces) {
      piece.draw().accept(x);
      x += piece.width() + gap;
    }
  }

  private static String caption(Snapshot snapshot) {
    return String.format(
        Locale.ROOT,
        "step %,d   %s%,d particle%s",
        snapshot.step,
        snapshot.shown < snapshot.count ? "a sample of " : "",
        snapshot.count,
        snapshot.count == 1 ? "" : "s");
  }

  private record Legend(Canvas canvas, StrokeFont lettering, double pen, double y) {
    List<Piece> pieces(Snapshot snapshot) {
      String name = snapshot.view.color();
      List<Piece> pieces = new ArrayList<>();
      pieces.add(
          words(
              (name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) + ".." : name)
                  + " "));
      if (!snapshot.categorical) {
        pieces.add(words(number(snapshot.least)));
        pieces.add(new Piece(BAR * pen, this::bar));
        pieces.add(words(number(snapshot.most)));
        return pieces;
      }
      TreeSet<Integer> lowest = new TreeSet<>();
      boolean more = false;
      for (float value : snapshot.values) {
        if (lowest.add((int) value) && lowest.size() > Palette.CATEGORIES.size()) {
          lowest.pollLast();
          more = true;
        }
      }
      for (int category : lowest) {
        double radius = SWATCH * pen;
        int color = Colors.ofCategory(category);
        pieces.add(
            new Piece(radius, x -> canvas.disc(ScreenPoint.onTop(x + radius, y), radius, color)));
        pieces.add(words(Integer.toString(category)));
      }
      if (more) {
        pieces.add(words("..."));
      }
      return pieces;
    }

    private Piece words(String text) {
      return new Piece(lettering.width(text), x -> lettering.write(text, x, y));
    }

    private void bar(double left) {
      int length = (int) (BAR * pen);
      for (int i = 0; i < length; i++) {
        int color = Colors.onScale(i / (length - 1.0));
        canvas.fill(left + i, y - SWATCH * pen, left + i + 1, y + SWATCH * pen + 1, color);
      }
    }
  }

  /** To three figures. */
  private static String number(double value) {
    BigDecimal rounded = new BigDecimal(value, new MathContext(3)).stripTrailingZeros();
    String plain = rounded.toPlainString();
    return plain.length() <= 7 ? plain : String.format(Locale.ROOT, "%.2e", value);
  }
}
