package dev.mote.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.Engine;
import dev.mote.io.csv.CsvCells;
import dev.mote.io.file.AtomicFile;
import dev.mote.io.file.ChecksumStream;
import dev.mote.io.file.FileAppender;
import dev.mote.io.file.FileName;
import dev.mote.io.file.ResumeChecks;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A table of numbers that grows by rows under its real name, and by columns through a copy. Its
 * checksum leaves out the empty cells that end a row, so a table is known again after it has grown.
 */
final class LogTable implements Closeable {
  private static final Pattern FORMULA = Pattern.compile("^(\\s*[-=+@]|[\t\r])");
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\t\r\n]|^\\s|\\s$");

  /** Rows are packed together, since one alone would not shrink. */
  private static final int MEMBER_BYTES = 1 << 14;

  /** What a table holds. Each row has a step, a time, and a cell for each name. */
  record Extent(List<String> names, long rows, long checksum) {}

  private final Engine engine;
  private final Path file;
  private final char separator;
  private final boolean packed;
  private List<String> names = List.of();
  private long rows;
  private CRC32C checksum = new CRC32C();

  private final ByteArrayOutputStream unwritten = new ByteArrayOutputStream();
  private @Nullable FileAppender disk;

  LogTable(Engine engine, Path file, char separator) {
    this.engine = engine;
    this.file = file;
    this.separator = separator;
    packed = FileName.of(file).packed();
  }

  Extent extent() {
    return new Extent(names, rows, checksum.getValue());
  }

  /** Replaces the file by a table of no rows. */
  void begin(List<String> columns) throws IOException {
    rewrite(new Extent(List.of(), 0, 0), columns);
  }

  /** Replaces the file by the part of it that is {@code kept}, with room for all these columns. */
  void rewrite(Extent kept, List<String> columns) throws IOException {
    close();
    CRC32C copied;
    try (AtomicFile output = new AtomicFile(engine, file)) {
      output.bytes().write(header(columns));
      output.bytes().write('\n');
      copied = copy(kept, columns.size(), output.bytes());
      output.publish();
    }
    names = List.copyOf(columns);
    rows = kept.rows();
    checksum = copied;
  }

  /** Refuses a file that does not begin with this table. */
  void verify(Extent known) throws IOException {
    copy(known, known.names().size(), OutputStream.nullOutputStream());
  }

  /** Whether the first columns of the file are these. */
  boolean hasColumns(List<String> columns) throws IOException {
    try (InputStream in = read()) {
      return skipHeader(in, columns);
    }
  }

  private InputStream read() throws IOException {
    InputStream plain = Files.newInputStream(file);
    try {
      return new BufferedInputStream(packed ? new GZIPInputStream(plain) : plain);
    } catch (IOException notGzip) {
      plain.close();
      throw notGzip;
    }
  }

  private CRC32C copy(Extent kept, int width, OutputStream to) throws IOException {
    CRC32C sum = new CRC32C();
    if (kept.rows() == 0) {
      return sum;
    }
    try (InputStream in = read()) {
      if (!skipHeader(in, kept.names())) {
        throw ResumeChecks.different();
      }
      for (long row = 0; row < kept.rows(); row++) {
        put(nextRow(in), width, sum, to);
      }
    } catch (EOFException _) {
      throw ResumeChecks.shorter();
    } catch (ZipException _) {
      throw ResumeChecks.different();
    }
    if (sum.getValue() != kept.checksum()) {
      throw ResumeChecks.different();
    }
    return sum;
  }

  private boolean skipHeader(InputStream in, List<String> columns) throws IOException {
    byte[] known = header(columns);
    if (!Arrays.equals(known, in.readNBytes(known.length))) {
      return false;
    }
    boolean quoted = false;
    for (int next = nextByte(in); quoted || next != '\n'; next = nextByte(in)) {
      quoted ^= next == '"';
    }
    return true;
  }

  private static String nextRow(InputStream in) throws IOException {
    ByteArrayOutputStream row = new ByteArrayOutputStream();
    for (int next = nextByte(in); next != '\n'; next = nextByte(in)) {
      row.write(next);
    }
    return row.toString(UTF_8);
  }

  private static int nextByte(InputStream in) throws IOException {
    int next = in.read();
    if (next < 0) {
      throw new EOFException();
    }
    return next;
  }

  private void put(String row, int width, CRC32C sum, OutputStream to) throws IOException {
    int end = row.length();
    while (end > 0 && row.charAt(end - 1) == separator) {
      end--;
    }
    String filled = row.substring(0, end);
    sum.update((filled + "\n").getBytes(UTF_8));
    int missing = width + 1 - (int) filled.chars().filter(one -> one == separator).count();
    to.write((filled + ("" + separator).repeat(Math.max(0, missing)) + "\n").getBytes(UTF_8));
  }

  private byte[] header(List<String> columns) {
    List<String> cells = new ArrayList<>(List.of("step", "time"));
    for (String name : columns) {
      String cell = name.equals("step") || name.equals("time") ? name + " (recorded)" : name;
      cell = FORMULA.matcher(cell).find() ? "'" + cell : cell;
      cells.add(NEEDS_QUOTES.matcher(cell).find() ? CsvCells.quoted(cell) : cell);
    }
    return String.join("" + separator, cells).getBytes(UTF_8);
  }

  /** A plain file shows the row at once. */
  void append(List<String> cells) throws IOException {
    put(String.join("" + separator, cells), names.size(), checksum, unwritten);
    rows++;
    if (!packed || unwritten.size() >= MEMBER_BYTES) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (unwritten.size() == 0) {
      return;
    }
    byte[] plain = unwritten.toByteArray();
    unwritten.reset();
    if (disk == null) {
      disk = new FileAppender(file);
    }
    disk.append(packed ? ChecksumStream.member(plain) : plain);
  }

  /** Puts all rows on the disk, as a whole file. More may be appended afterwards. */
  @Override
  public void close() throws IOException {
    try {
      flush();
    } finally {
      try (var _ = disk) {
        disk = null;
      }
    }
  }
}
