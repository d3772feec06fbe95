package dev.mote.script.lower.outer;

import dev.mote.api.expr.Code;
import dev.mote.script.graal.OuterWriter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The outer values during one run of a kernel that takes turns. The script sees their changes only
 * once the run has succeeded.
 */
public final class TurnMemory implements Code.Transaction {
  private record Address(Object memory, @Nullable String key) {}

  /** Finds the cells of one place by position. Places that meet share their cells. */
  public final class View {
    private final Place place;
    private @Nullable Cells[] known = {};

    private View(Place place) {
      this.place = place;
    }

    /** Null if there is no such holder, or if another typed array has its buffer. */
    public @Nullable Cells at(double position) {
      int at = (int) position;
      if (at < 0 || at >= known.length) {
        return null;
      }
      Cells cells = known[at];
      return cells != null ? cells : find(at);
    }

    private @Nullable Cells find(int position) {
      Object holder = place.holders().get(position);
      if (holder == null) {
        return null;
      }
      Cells cells =
          all.computeIfAbsent(
              new Address(OuterWriter.memory(holder), place.key()),
              _ -> new Cells(editor, holder, place.key()));
      known[position] = cells.isOf(holder) ? cells : null;
      return known[position];
    }
  }

  private final OuterEditor editor;
  private final Map<Place, View> views = new HashMap<>();
  private final Map<Address, Cells> all = new LinkedHashMap<>();

  public TurnMemory(OuterEditor editor) {
    this.editor = editor;
  }

  public View view(Place place) {
    return views.computeIfAbsent(place, View::new);
  }

  @Override
  public void begin() {
    all.clear();
    views.forEach((place, view) -> view.known = new Cells[place.holders().size()]);
  }

  @Override
  public void commit() {
    all.values().forEach(Cells::commit);
  }

  @Override
  public void abort() {}
}
