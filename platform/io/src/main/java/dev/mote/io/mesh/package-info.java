/**
 * Reads the meshes of obstacles from STL and OBJ files. Each reader hands its faces to a {@code
 * MeshBuilder}.
 */
@NullMarked
package dev.mote.io.mesh;

import org.jspecify.annotations.NullMarked;
