package dev.mote.core.neighbours;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Box;
import dev.mote.core.neighbours.grid.GridSort;
import dev.mote.core.neighbours.grid.PencilGrid;
import dev.mote.core.neighbours.grid.RangeFilter;
import dev.mote.core.neighbours.grid.Stretches;
import dev.mote.core.parallel.Workers;
import dev.mote.kernel.call.Blocks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run seldom lasts long enough in a test to reach the vector twins, so these call both. */
class FilterTwinsTest {
  private static final int ROWS = 203;
  private static final double REACH = 1.5;

  private final Random random = new Random(5);
  private final double[][] points = {coordinates(), coordinates(), coordinates()};

  private double[] coordinates() {
    return random.doubles(ROWS + Blocks.PADDING, 0, 8).toArray();
  }

  private double distance(int dimensions, int a, int b) {
    double across = Math.hypot(points[0][a] - points[0][b], points[1][a] - points[1][b]);
    return dimensions == 2 ? across : Math.hypot(across, points[2][a] - points[2][b]);
  }

  @ParameterizedTest
  @CsvSource({"2,false", "2,true", "3,false", "3,true"})
  void aBlockListsThoseWithinReachOfAnyOfItsRows(int dimensions, boolean vector) {
    PencilGrid grid = new PencilGrid();
    grid.reset(dimensions == 2 ? Box.of(8, 8) : Box.of(8, 8, 8), 1, REACH, ROWS);
    Arrays.setAll(grid.rows, site -> site);
    for (int axis = 0; axis < dimensions; axis++) {
      grid.scale(axis, points[axis], 0, grid.coordinates[axis], 0, ROWS);
    }
    Stretches candidates = new Stretches();
    candidates.add(0, 3);
    candidates.add(3, 3);
    candidates.add(10, ROWS);
    int[] ends = new int[Math.ceilDiv(ROWS, Blocks.WIDTH)];
    RangeFilter filter = new RangeFilter(grid, true);
    filter.start(points, 0, ROWS, REACH, 8, ends);
    for (int block = 0; block < ends.length; block++) {
      filter.enqueue(candidates, block);
    }
    filter.reserve(filter.candidates);
    filter.run(vector, 0, filter.pieceCount);
    for (int block = 0; block < ends.length; block++) {
      int first = block * Blocks.WIDTH;
      int[] expected =
          IntStream.range(0, ROWS)
              .filter(other -> other < 3 || other >= 10)
              .filter(other ->
                  IntStream.range(first, Math.min(ROWS, first + Blocks.WIDTH))
                      .anyMatch(row -> distance(dimensions, row, other) < REACH))
              .toArray();
      assertThat(Arrays.copyOfRange(filter.list, block == 0 ? 0 : ends[block - 1], ends[block]))
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({"2", "3"})
  void anExtentBoundsItsRowsOnEveryAxis(int dimensions) {
    for (int remote = 0; remote < dimensions; remote++) {
      double[][] at = {coordinates(), coordinates(), coordinates()};
      at[remote][0] = -1e6;
      PencilGrid grid = new PencilGrid();
      grid.reset(dimensions == 2 ? Box.of(8, 8) : Box.of(8, 8, 8), 1, REACH, ROWS);
      GridSort sort = new GridSort(grid, new Workers(1));
      sort.sort(at, IntStream.range(0, ROWS).asDoubleStream().toArray(), ROWS, ROWS);
      double[] x = IntStream.range(0, ROWS).mapToDouble(row -> at[0][sort.order()[row]]).toArray();
      assertThat(grid.extent(x, 0, ROWS)).isEqualTo(1e6);
      for (int row = 0; row < ROWS; row++) {
        for (int axis = 0; axis < dimensions; axis++) {
          assertThat(grid.extent(x, row, Math.min(ROWS, row + 3)))
              .isGreaterThanOrEqualTo(Math.abs(at[axis][sort.order()[row]]));
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"2,false,false", "2,true,false", "3,false,true", "3,true,true", "3,true,false"})
  void aLaneListsThoseWithinItsOwnReach(int dimensions, boolean vector, boolean contact) {
    LaneFilter filter = new LaneFilter();
    double[] radii =
        random.doubles(ROWS + Blocks.PADDING, 0, contact ? 1 : Double.MIN_VALUE).toArray();
    System.arraycopy(points, 0, filter.reach.coordinates, 0, 3);
    filter.reach.dimensions = dimensions;
    filter.reach.distance = REACH;
    filter.reach.radii = contact ? radii : null;
    filter.reserve(ROWS);
    int[] all = IntStream.range(0, ROWS).toArray();
    for (int first = 0; first < ROWS; first += Blocks.WIDTH) {
      int count =
          vector
              ? VectorLaneFilter.find(filter, all, 0, ROWS, first, ROWS - first)
              : filter.find(all, 0, ROWS, first, ROWS - first);
      List<Long> expected = new ArrayList<>();
      for (int lane = 0; lane < Blocks.WIDTH; lane++) {
        int row = first + lane;
        int place = lane;
        for (int other = 0; other < ROWS && row < ROWS; other++) {
          if (other != row
              && distance(dimensions, row, other) < REACH + radii[row] + radii[other]) {
            expected.add(((long) other << 32) + place);
            place += Blocks.WIDTH;
          }
        }
        assertThat(filter.ends[lane]).isEqualTo(place);
      }
      assertThat(Arrays.stream(filter.found, 0, count).sorted().boxed().toList())
          .isEqualTo(expected.stream().sorted().toList());
    }
  }
}
