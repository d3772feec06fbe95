/** VTK's XML files, for ParaView. A VTU holds one frame, and a PVD lists a VTU for each moment. */
@NullMarked
package dev.mote.io.vtk;

import org.jspecify.annotations.NullMarked;
