package dev.mote.api.expr;

import dev.mote.api.Field;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A point in a {@link Formula}.
 *
 * @param coordinates one for each axis
 * @param particleId the id of the particle that it stands for, which a query then passes over; or 0
 */
public record PointExpr(List<Expr> coordinates, Expr particleId) {
  public PointExpr {
    coordinates = List.copyOf(coordinates);
    particleId.code().world().box().requireOnePerAxis("a point", coordinates.size());
  }

  public static PointExpr of(Expr... coordinates) {
    return new PointExpr(List.of(coordinates), coordinates[0].code().constant(0));
  }

  public static PointExpr of(ParticleExpr particle) {
    return new PointExpr(
        IntStream.range(0, particle.code().world().dimensions())
            .mapToObj(axis -> particle.get(Field.position(axis)))
            .toList(),
        particle.get(Field.ID));
  }

  public Code code() {
    return particleId.code();
  }
}
