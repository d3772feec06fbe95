package dev.mote.io.mesh;

import dev.mote.api.MoteException;
import dev.mote.io.mesh.MeshBuilder.Vertex;
import dev.mote.io.text.TextLines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads text STL: any number of solids, each a list of facets. Normals are not needed. */
final class TextStlReader {
  private final TextLines lines;
  private final MeshBuilder mesh;
  private final List<Vertex> corners = new ArrayList<>();
  private boolean inSolid;
  private boolean inFacet;

  TextStlReader(TextLines lines, MeshBuilder mesh) {
    this.lines = lines;
    this.mesh = mesh;
  }

  void read() throws IOException {
    while (lines.nextWithWords()) {
      int word = 0;
      while (word < lines.words()) {
        word = statement(word);
      }
    }
    if (inSolid) {
      throw lines.error("the file is cut off: it ends before 'endsolid'");
    }
  }

  /** Reads the statement that starts at a word, and returns where the next one starts. */
  private int statement(int word) {
    String keyword = lines.word(word).toLowerCase(Locale.ROOT);
    if (keyword.equals("end") && word + 1 < lines.words()) {
      keyword += lines.word(++word).toLowerCase(Locale.ROOT);
    }
    if (!inSolid) {
      if (!keyword.startsWith("solid")) {
        throw unexpected("'solid'", word);
      }
      inSolid = true;
      return lines.words();
    }
    return inFacet ? inFacet(keyword, word) : betweenFacets(keyword, word);
  }

  private int betweenFacets(String keyword, int word) {
    if (keyword.equals("facet")) {
      inFacet = true;
      corners.clear();
      return word + 1;
    }
    if (keyword.startsWith("endsolid")) {
      inSolid = false;
    } else if (!keyword.equals("color")) {
      throw unexpected("'facet' or 'endsolid'", word);
    }
    return lines.words();
  }

  private int inFacet(String keyword, int word) {
    switch (keyword) {
      case "normal" -> {
        return word + 4;
      }
      case "vertex" -> {
        if (corners.size() == MeshBuilder.MOST_CORNERS) {
          throw lines.error("a facet may have at most " + MeshBuilder.MOST_CORNERS + " vertices");
        }
        corners.add(Vertex.of(lines, word + 1));
        return word + 4;
      }
      case "endfacet" -> {
        if (corners.size() < 3) {
          throw lines.error("a facet needs 3 vertices, but this one has " + corners.size());
        }
        mesh.add(corners);
        inFacet = false;
      }
      case "outer", "loop", "endloop" -> {}
      default -> throw unexpected("'vertex' or the end of the facet", word);
    }
    return word + 1;
  }

  private MoteException unexpected(String expected, int word) {
    String found = TextLines.quoted(lines.word(word));
    return lines.error(
        inSolid && !lines.endedWithNewline()
            ? "the file is cut off at " + found
            : "an STL file must have " + expected + " here, not " + found);
  }
}
