package dev.mote.io.picture;

import dev.mote.render.Palette;
import java.util.HashMap;
import java.util.Map;

/** Writes text in strokes of mote's own, as a machine may have no fonts. */
final class StrokeFont {
  /**
   * Each glyph is its character and then its strokes, with | between them. A stroke is points of
   * two hexadecimal digits: x from 0 to 4, and y up, with the baseline at 2 and capitals up to b.
   */
  private static final String GLYPHS =
      """
      0=123244493b1b090412 1=092b22|0242 2=091b3b4947030242 3=0a1b3b4a483727|374643321203
      4=323b0545 5=4b0b07374643321203 6=3b2b090312324346371706 7=0b4b4a12
      8=17080a1b3b4a48371706031232434637 9=1222444a3b1b0a07163647
      a=18384742|45150403122244 b=0b02|0718384743321203 c=4738180703123243
      d=4b42|4738180703123243 e=054547381807031242 f=4b2b1a12|0838
      g=48413010|4738180704133344 h=0b02|0718384742 i=182822|1242|2b2b j=283831201001|3b3b
      k=0b02|4804|1542 l=0b2b233242 m=0208|07182722|27384742 n=0802|0718384742
      o=120307183847433212 p=0800|0718384743321203 q=4840|4738180703123243 r=0802|062848
      s=48180706153544433202 t=1a132242|0848 u=0803123243|4842 v=082248 w=0812263248
      x=0842|0248 y=0822|48221000 z=08480242
      A=022b42|1535 B=020b3b4a483746433202|0737 C=4a3b1b0904123243 D=020b2b49442202
      E=4b0b0242|0737 F=4b0b02|0737 G=4a3b1b090412424626 H=0b02|4b42|0747 I=1b3b|2b22|1232
      J=4b43321203 K=0b02|4b0642 L=0b0242 M=020b264b42 N=020b424b O=1232434a3b1b0a0312
      P=020b3b4a473606 Q=1232434a3b1b0a0312|2441 R=020b3b4a473606|2642
      S=4a3b1b0a0817374643321203 T=0b4b|2b22 U=0b031232434b V=0b224b W=0b1227324b X=0b42|024b
      Y=0b264b|2622 Z=0b4b0242
      .=2223 ,=232210 -=0646 +=0646|2428 ==0444|0848 _=0141 $=4a1a08453303|2b21
      """;

  private static final String UNKNOWN = "020b4b4202";
  private static final Map<Integer, String> STROKES = strokes();

  // Lengths in pens.
  private static final double ADVANCE = 8;
  private static final double STRETCH = 1.25;
  private static final double MIDDLE = 6;

  private final Canvas canvas;
  private final double pen;

  StrokeFont(Canvas canvas, double pen) {
    this.canvas = canvas;
    this.pen = pen;
  }

  private static Map<Integer, String> strokes() {
    Map<Integer, String> strokes = new HashMap<>(Map.of((int) ' ', ""));
    for (String glyph : GLYPHS.strip().split("\\s+", -1)) {
      strokes.put(glyph.codePointAt(0), glyph.substring(2));
    }
    return Map.copyOf(strokes);
  }

  double width(String text) {
    return text.codePointCount(0, text.length()) * ADVANCE * pen;
  }

  /** Writes from a left edge, with the middle of the line at y. */
  void write(String text, double left, double y) {
    double x = Math.floor(left) + 0.5;
    for (int character : text.codePoints().toArray()) {
      for (String stroke : STROKES.getOrDefault(character, UNKNOWN).split("\\|", -1)) {
        for (int i = 2; i < stroke.length(); i += 2) {
          canvas.line(point(stroke, i - 2, x, y), point(stroke, i, x, y), pen, Palette.TEXT);
        }
      }
      x += ADVANCE * pen;
    }
  }

  private ScreenPoint point(String stroke, int index, double x, double y) {
    return ScreenPoint.onTop(
        x + Character.digit(stroke.charAt(index), 16) * STRETCH * pen,
        y - (Character.digit(stroke.charAt(index + 1), 16) - MIDDLE) * pen);
  }
}
