package dev.mote.cluster;

import java.util.List;

/** The two binary interfaces of MPI. Intel MPI, MVAPICH and Cray's follow MPICH's. */
enum Family {
  OPEN_MPI("Open MPI", "openmpi-bin"),
  MPICH("MPICH", "mpich");

  final String title;
  final String debianPackage;

  Family(String title, String debianPackage) {
    this.title = title;
    this.debianPackage = debianPackage;
  }

  /** With the version of the interface, which tells the families apart. */
  List<String> fileNames() {
    return switch (this) {
      case OPEN_MPI -> List.of("libmpi.so.40", "libmpi.40.dylib");
      case MPICH -> List.of("libmpich.so.12", "libmpi.so.12", "libmpi.12.dylib");
    };
  }
}
