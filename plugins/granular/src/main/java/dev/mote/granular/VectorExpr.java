package dev.mote.granular;

import dev.mote.api.Field;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * A vector in a formula. It holds only the components that can differ from 0, so that 2D pays
 * nothing for the third axis.
 */
record VectorExpr(SortedMap<Integer, Expr> components) {
  /** The axes along which a grain can move. */
  static List<Integer> linearAxes(int dimensions) {
    return dimensions == 3 ? List.of(0, 1, 2) : List.of(0, 1);
  }

  /** The axes about which a grain can turn. */
  static List<Integer> angularAxes(int dimensions) {
    return dimensions == 3 ? List.of(0, 1, 2) : List.of(2);
  }

  static VectorExpr of(Collection<Integer> axes, IntFunction<Expr> component) {
    SortedMap<Integer, Expr> components = new TreeMap<>();
    axes.forEach(axis -> components.put(axis, component.apply(axis)));
    return new VectorExpr(components);
  }

  Set<Integer> axes() {
    return components.keySet();
  }

  Expr get(int axis) {
    return Objects.requireNonNull(components.get(axis));
  }

  VectorExpr add(VectorExpr other) {
    return of(axes(), axis -> get(axis).add(other.get(axis)));
  }

  VectorExpr sub(VectorExpr other) {
    return of(axes(), axis -> get(axis).sub(other.get(axis)));
  }

  VectorExpr mul(Expr factor) {
    return of(axes(), axis -> get(axis).mul(factor));
  }

  Expr dot(VectorExpr other) {
    return axes().stream()
        .map(axis -> get(axis).mul(other.get(axis)))
        .reduce(Expr::add)
        .orElseThrow();
  }

  VectorExpr cross(VectorExpr other) {
    SortedMap<Integer, Expr> product = new TreeMap<>();
    for (int first : axes()) {
      for (int second : other.axes()) {
        if (first != second) {
          Expr term = get(first).mul(other.get(second));
          product.merge(
              3 - first - second, second == (first + 1) % 3 ? term : term.neg(), Expr::add);
        }
      }
    }
    return new VectorExpr(product);
  }

  /** Its part at right angles to a unit vector. */
  VectorExpr across(VectorExpr unit) {
    return sub(unit.mul(dot(unit)));
  }

  /** Adds each component to the particle's field for that axis. */
  void addTo(ParticleExpr particle, IntFunction<Field> field) {
    components.forEach((axis, amount) -> particle.add(field.apply(axis), amount));
  }
}
