package dev.mote.script.lower;

import dev.mote.api.StageKind;
import java.util.List;

/** What a callback of each kind of stage is given and gives back, both compiled and interpreted. */
public record CallbackShape(Result result, List<Argument> arguments) {
  public enum Argument {
    R,
    ANGLE,
    P,
    Q,
    LINK,
    MEMORY,
    INDEX,
    DT,
    /** A cell's value, and then the coordinates of its centre. */
    VALUE,
    X,
    Y,
    Z;

    public int axis() {
      return List.of(X, Y, Z).indexOf(this);
    }
  }

  public enum Result {
    IGNORED,
    NUMBER,
    NUMBER_OR_BOOLEAN,
    TRUTH
  }

  /**
   * {@code linked} says that the stage goes over links, and {@code remembers} that it has memory.
   */
  public static CallbackShape of(StageKind kind, boolean linked, boolean remembers) {
    List<Argument> pair =
        List.of(Argument.R, Argument.P, Argument.Q, linked ? Argument.LINK : Argument.MEMORY)
            .subList(0, linked || remembers ? 4 : 3);
    return switch (kind) {
      case EACH, FORCE -> new CallbackShape(Result.IGNORED, List.of(Argument.P));
      case SPAWN -> new CallbackShape(Result.IGNORED, List.of(Argument.P, Argument.INDEX));
      case MOVE -> new CallbackShape(Result.IGNORED, List.of(Argument.P, Argument.DT));
      case CULL -> new CallbackShape(Result.TRUTH, List.of(Argument.P));
      case TOTAL -> new CallbackShape(Result.NUMBER_OR_BOOLEAN, List.of(Argument.P));
      case EACH_PAIR, PAIR_FORCE, MATCH -> new CallbackShape(Result.IGNORED, pair);
      case REPEL, POTENTIAL -> new CallbackShape(Result.NUMBER, pair);
      case ONE_BODY -> new CallbackShape(Result.NUMBER, List.of(Argument.P));
      case ANGLE, DIHEDRAL ->
          new CallbackShape(Result.NUMBER, List.of(Argument.ANGLE, Argument.LINK));
      case WHERE -> new CallbackShape(Result.TRUTH, pair);
      case EACH_CELL ->
          new CallbackShape(
              Result.NUMBER_OR_BOOLEAN,
              List.of(Argument.VALUE, Argument.X, Argument.Y, Argument.Z));
      case EVERY, DIFFUSE -> new CallbackShape(Result.IGNORED, List.of());
    };
  }
}
