package dev.mote.io.csv;

import dev.mote.api.Field;
import dev.mote.api.Frame;
import dev.mote.api.MoteException;
import dev.mote.api.plugin.Format;
import dev.mote.api.plugin.Source;
import dev.mote.io.csv.CsvColumn.Cell;
import dev.mote.io.csv.CsvColumn.Kind;
import dev.mote.io.text.ColumnNames;
import dev.mote.io.text.Decimals;
import dev.mote.io.text.ParticleTable;
import dev.mote.io.text.TextLines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a table as one frame. */
final class CsvTableReader implements Format.Reader {
  /** Columns that hold the species if they hold text and there is no column of that name. */
  private static final List<String> SPECIES_NAMES = List.of("element", "symbol", "type");

  /** A spreadsheet's failed formula, which starts a row and not a comment. */
  private static final Pattern FAILED_FORMULA = Pattern.compile("#(N/A|DIV/0!|[A-Z]{3,5}[!?])");

  /** Such as m/s or [kg m^2]: nothing that is, or once was, a number. */
  private static final Pattern UNIT = Pattern.compile("(?i)-?|[(\\[].*[)\\]]|(?!nan|inf)\\p{L}.*");

  private static final String CODE_FENCE = "```";
  private static final int MOST_LINES_IN_A_ROW = 100;

  private record Row(String text, List<String> cells) {}

  private final Source source;
  private final TextLines lines;
  private final CsvHeader header;
  private final List<CsvColumn> columns;
  private final ParticleTable table;
  private int species;
  private long rows;
  private long firstHiddenRow;
  private long firstCutName;
  private boolean done;

  CsvTableReader(Source source) throws IOException {
    this.source = source;
    lines = new TextLines(source);
    header = CsvHeader.find(source, lines);
    List<String> names = header.names().stream().map(CsvFormat.KEYWORDS::unescape).toList();
    species = header.names().indexOf(CsvFormat.SPECIES);
    List<String> fields = new ArrayList<>(names);
    if (species >= 0) {
      fields.set(species, "(species)");
    }
    columns = ColumnNames.identifiers(fields).stream().map(CsvColumn::new).toList();
    table = new ParticleTable(source, source::warn);
  }

  @Override
  public Optional<Frame> next() throws IOException {
    if (done) {
      return Optional.empty();
    }
    done = true;
    while (lines.nextWithWords()) {
      String text = lines.text();
      String bare = CsvCells.trim(text);
      if (bare.equals(CODE_FENCE)) {
        continue;
      }
      if (!bare.startsWith("#") || FAILED_FORMULA.matcher(bare).lookingAt()) {
        long line = lines.number();
        add(line, row(text));
      } else if (firstHiddenRow == 0 && header.fits(text)) {
        firstHiddenRow = lines.number();
      }
    }
    if (firstHiddenRow > 0) {
      source.warn("rows that start with # are skipped as comments, as on line " + firstHiddenRow);
    }
    if (firstCutName > 0) {
      source.warn(
          "' # ' after a species begins a comment, as on line %d; put a name that holds it in quotes"
              .formatted(firstCutName));
    }
    return Optional.of(table.frame(numbers(), ""));
  }

  /** A cell in quotes may run over several lines. */
  private Row row(String first) throws IOException {
    long line = lines.number();
    StringBuilder joined = new StringBuilder();
    for (String text = first; ; text = joined.append(' ').append(lines.text()).toString()) {
      Optional<List<String>> cells = CsvCells.split(text, header.separator(), columns.size() - 1);
      if (cells.isPresent()) {
        return new Row(text, cells.get());
      } else if (text.length() > TextLines.LONGEST_LINE
          || lines.number() - line >= MOST_LINES_IN_A_ROW
          || !lines.next()) {
        throw source.error(line, "a quote is not closed");
      } else if (joined.isEmpty()) {
        joined.append(first);
      }
    }
  }

  private void add(long line, Row row) {
    List<String> cells = row.cells();
    int filled = cells.size();
    while (filled > 0 && cells.get(filled - 1).isEmpty()) {
      filled--;
    }
    if (filled == 0 || cells.subList(0, filled).equals(header.cells())) {
      return;
    } else if (filled > columns.size() || cells.size() < columns.size()) {
      throw source.error(
          line,
          "expected the %d values that line %d names, not %d"
              .formatted(columns.size(), header.line(), filled));
    }
    if (line == header.line() + 1 && cells.stream().allMatch(UNIT.asMatchPredicate())) {
      source.warn("line " + line + " is skipped as a row of units");
      return;
    }
    if (rows++ == 0 && species < 0) {
      species = speciesAmong(cells);
    }
    table.addRow(line);
    for (int index = 0; index < columns.size(); index++) {
      CsvColumn column = columns.get(index);
      String cell = cells.get(index);
      if (index == species) {
        table.addSpecies(CsvCells.text(index == columns.size() - 1 ? lastName(line, row) : cell));
        continue;
      }
      Kind kind = column.add(line, cell);
      // Ids such as P17 are labels, which a world does without.
      if ((kind == Kind.TEXT || kind == Kind.MISSING) && column.isBuiltIn() && !isId(column)) {
        throw notANumber(column, new Cell(line, cell));
      }
    }
  }

  /** A species in the last column, such as {@code tank #1}, ends only at a # between spaces. */
  private String lastName(long line, Row row) {
    String cell = row.cells().get(species);
    if (!row.text().contains(" #") || Decimals.parse(cell).isPresent()) {
      return cell;
    }
    String uncut =
        CsvCells.split(row.text(), header.separator(), Integer.MAX_VALUE)
            .map(cells -> cells.get(species))
            .orElse(cell);
    if (!uncut.startsWith(cell + " ")) {
      return cell;
    }
    int comment = uncut.indexOf(" # ");
    if (comment >= 0 && firstCutName == 0) {
      firstCutName = line;
    }
    return comment < 0 ? uncut : CsvCells.trim(uncut.substring(0, comment));
  }

  private static boolean isId(CsvColumn column) {
    return column.name.equals(Field.ID.name());
  }

  private int speciesAmong(List<String> cells) {
    return SPECIES_NAMES.stream()
        .flatMapToInt(name ->
            IntStream.range(0, columns.size())
                .filter(at -> columns.get(at).name.equalsIgnoreCase(name)))
        .filter(at ->
            !cells.get(at).isEmpty() && Decimals.parse(cells.get(at).replace(',', '.')).isEmpty())
        .findFirst()
        .orElse(-1);
  }

  private Map<String, double[]> numbers() {
    List<CsvColumn> kept = new ArrayList<>();
    List<String> skipped = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      CsvColumn column = columns.get(index);
      if (column.isMostlyText()) {
        skipped.add(TextLines.quoted(header.cells().get(index)));
      } else if (index != species && !(column.isBlank() && header.cells().get(index).isEmpty())) {
        Optional<Cell> wrong =
            column.first(Kind.TEXT).or(() -> column.first(Kind.MISSING).filter(_ -> isId(column)));
        if (wrong.isPresent()) {
          throw notANumber(column, wrong.get());
        }
        kept.add(column);
      }
    }
    new DecimalMarks(source, header.separator(), kept).check();
    if (!skipped.isEmpty()) {
      source.warn("skipped the text in " + String.join(", ", skipped));
    }
    CsvColumn.first(kept, Kind.MISSING)
        .ifPresent(cell -> source.warn("missing values are NaN, as on line " + cell.line()));
    Map<String, double[]> numbers = new LinkedHashMap<>();
    kept.forEach(column -> numbers.put(column.name, column.values()));
    return numbers;
  }

  private MoteException notANumber(CsvColumn column, Cell cell) {
    String found = cell.text().isEmpty() ? "empty" : TextLines.quoted(cell.text());
    return source.error(cell.line(), column.name + " must be a number, not " + found);
  }
}
