package dev.mote.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.api.plugin.Destination;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A file written under a temporary name. Closing it before {@link #publish} leaves no trace. */
final class Draft implements Destination, Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Engine engine;
  private final Path file;
  private final Path target;
  private final Path temporary;
  private final FileChannel channel;
  private final List<Draft> companions = new ArrayList<>();
  private @Nullable OutputStream bytes;
  private @Nullable Writer text;

  Draft(Engine engine, Path file) throws IOException {
    this.engine = engine;
    this.file = file;
    target = writableTarget(file);
    temporary = target.resolveSibling(".mote-" + UUID.randomUUID() + ".tmp");
    channel = FileChannel.open(temporary, CREATE_NEW, READ, WRITE);
  }

  /** Where the bytes will go: a symbolic link stays, and what it points to is replaced. */
  static Path writableTarget(Path file) throws IOException {
    boolean exists = Files.exists(file);
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();
    Path folder = target.getParent();
    if (folder == null || (exists && !Files.isRegularFile(target))) {
      throw new MoteException("something that is not a plain file has that name");
    } else if (!Files.isDirectory(folder)) {
      throw new MoteException("there is no folder '" + folder + "'");
    } else if (!Files.isWritable(folder) || (exists && !Files.isWritable(target))) {
      throw new MoteException("permission denied");
    }
    return target;
  }

  @Override
  public String name() {
    return FileName.of(file).whole();
  }

  @Override
  public Engine engine() {
    return engine;
  }

  @Override
  public Writer text() throws IOException {
    if (text == null) {
      text = new BufferedWriter(new OutputStreamWriter(bytes(), UTF_8), BUFFER_BYTES);
    }
    return text;
  }

  @Override
  public OutputStream bytes() throws IOException {
    if (bytes == null) {
      OutputStream plain = Channels.newOutputStream(channel);
      boolean packed = FileName.of(file).packed();
      bytes =
          new BufferedOutputStream(
              packed ? new GZIPOutputStream(plain, BUFFER_BYTES) : plain, BUFFER_BYTES);
    }
    return bytes;
  }

  @Override
  public SeekableByteChannel channel() {
    if (FileName.of(file).packed()) {
      throw new MoteException("this format cannot end in .gz");
    }
    return channel;
  }

  @Override
  public void beside(String name, Content content) throws IOException {
    Path companion = file.resolveSibling(name);
    if (!FileName.of(companion).whole().equals(name)) {
      throw new MoteException("'" + name + "' is not the name of a file in the same folder");
    }
    Draft draft = new Draft(engine, companion);
    companions.add(draft);
    content.writeTo(draft);
    draft.seal();
  }

  /** Puts every byte on the disk, so that no crash leaves a part of them under the real name. */
  private void seal() throws IOException {
    Closeable outermost = text == null ? bytes() : text;
    outermost.close();
    // A trajectory may have thousands of companions, whose buffers must not pile up.
    text = null;
    bytes = null;
    try (FileChannel written = FileChannel.open(temporary, WRITE)) {
      written.force(true);
    }
  }

  /** Gives the file its name, after those that it refers to. */
  void publish() throws IOException {
    seal();
    rename();
  }

  private void rename() throws IOException {
    for (Draft companion : companions) {
      companion.rename();
    }
    PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    if (old != null && Files.exists(target)) {
      Files.setPosixFilePermissions(temporary, old.readAttributes().permissions());
    }
    Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    channel.close();
    Files.deleteIfExists(temporary);
    for (Draft companion : companions) {
      companion.close();
    }
  }
}
