package dev.mote.cluster;

import java.util.List;
import java.util.Map;

/** What {@code mpirun} or {@code srun} says in a process's environment, before MPI has started. */
public final class Launch {
  private final int rank;
  private final int size;
  private final List<Family> families;

  private Launch(int rank, int size, Family... families) {
    this.rank = rank;
    this.size = size;
    this.families = List.of(families);
  }

  public static Launch ofProcess() {
    return of(System.getenv());
  }

  /** An mpirun comes first: inside a Slurm job, Slurm's variables then describe its daemons. */
  static Launch of(Map<String, String> environment) {
    if (environment.containsKey("OMPI_COMM_WORLD_SIZE")) {
      return read(environment, "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", Family.OPEN_MPI);
    } else if (environment.containsKey("MPI_LOCALNRANKS")) {
      return read(environment, "PMI_RANK", "PMI_SIZE", Family.MPICH);
    } else if (environment.containsKey("PMI_SIZE")) {
      // Under srun either family may have been built for the protocol on offer.
      return read(environment, "PMI_RANK", "PMI_SIZE", Family.MPICH, Family.OPEN_MPI);
    }
    return read(environment, "SLURM_PROCID", "SLURM_STEP_NUM_TASKS", Family.values());
  }

  private static Launch read(
      Map<String, String> environment, String rank, String size, Family... families) {
    return new Launch(number(environment, rank, 0), number(environment, size, 1), families);
  }

  private static int number(Map<String, String> environment, String name, int otherwise) {
    String text = environment.getOrDefault(name, "");
    return text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : otherwise;
  }

  public int rank() {
    return rank;
  }

  /** How many processes were started together; 1 with no launcher. */
  public int size() {
    return size;
  }

  /** Those that can talk to the launcher, the likelier first. */
  List<Family> families() {
    return families;
  }
}
