package dev.mote.render;

import java.util.List;
import java.util.stream.IntStream;

/** The colours of a picture, each as 0xRRGGBB. */
public final class Palette {
  public static final int BACKGROUND = 0x0b0f17;
  public static final int BOX = 0x111827;
  public static final int OUTLINE = 0x3b4a63;
  public static final int TEXT = 0xc9d4e5;
  public static final int PARTICLE = 0x4da3ff;
  public static final int LINK = 0x6b8cb8;
  public static final int OBSTACLE = 0x334155;
  public static final int OBSTACLE_RIM = 0x94a3b8;

  /** An obstacle in 3D, which is lit and lets the scene show through. */
  public static final int GLASS = 0x7c8ca5;

  public static final double GLASS_OPACITY = 0.35;

  /** The near and the far side of a closed mesh are together as opaque as a block. */
  public static final double MESH_OPACITY = 1 - Math.sqrt(1 - GLASS_OPACITY);

  /** A cell is this colour over {@link #BOX}, as opaque as {@link #redness} says. */
  public static final int CELL = 0xe5383b;

  /** For whole numbers such as {@code type}, in turn. */
  public static final List<Integer> CATEGORIES =
      List.of(PARTICLE, 0xffa94d, 0x51cf66, 0xf06595, 0xb197fc, 0xffe066, 0x3bc9db, 0xced4da);

  /** Evenly spaced stops of the scale for other numbers. It brightens all the way. */
  public static final List<Integer> SCALE =
      List.of(0x3b4cc0, 0x2f8fe0, 0x2cc7c0, 0x8fe06a, 0xfff066);

  /** The stops of a grid's scale. They are warm and dim, so that every particle stands out. */
  private static final List<Integer> GRID_STOPS =
      List.of(BOX, 0x35224a, 0x622b52, 0x88423c, 0x9c6d28);

  /** A cell that holds NaN or an infinity. */
  public static final int NOT_FINITE = 0x3a3d42;

  /** The colour for each level of a {@link DrawnGrid}. */
  public static final List<Integer> GRID =
      IntStream.rangeClosed(0, DrawnGrid.NOT_FINITE)
          .mapToObj(level ->
              level == DrawnGrid.NOT_FINITE
                  ? NOT_FINITE
                  : along(GRID_STOPS, level / (DrawnGrid.NOT_FINITE - 1.0)))
          .toList();

  private Palette() {}

  /** {@code over} on {@code under}, with an opacity from 0 to 1. */
  public static int mix(int under, int over, double opacity) {
    int share = (int) (opacity * 256 + 0.5);
    int rest = 256 - share;
    int redAndBlue = (under & 0xff00ff) * rest + (over & 0xff00ff) * share + 0x800080;
    int green = (under & 0xff00) * rest + (over & 0xff00) * share + 0x8000;
    return ((redAndBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
  }

  /** The colour from 0 to 1 of the way along evenly spaced stops, or at their nearer end. */
  public static int along(List<Integer> stops, double share) {
    double place = (share > 0 ? Math.min(share, 1) : 0) * (stops.size() - 1);
    int stop = Math.min((int) place, stops.size() - 2);
    return mix(stops.get(stop), stops.get(stop + 1), place - stop);
  }

  /** The opacity of a cell's red, from 0 to 1. */
  public static double redness(int occupancy, int fullest) {
    return 0.62 * occupancy / Math.max(fullest, 3);
  }
}
