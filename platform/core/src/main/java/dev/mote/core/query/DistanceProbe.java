package dev.mote.core.query;

/** What a query measures from: a point or a ray. Infinity stands for never. */
sealed interface DistanceProbe permits PointProbe, RayProbe {
  /** A distance that none of a node's entries is below. */
  double toNode(KdTree tree, int node);

  double toEntry(KdTree tree, int entry);
}
