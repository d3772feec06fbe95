package dev.mote.io.picture;

import dev.mote.render.Snapshot;

/** One kind of thing in a picture, drawn over the layers before it. */
interface Layer {
  void draw(Snapshot snapshot, Camera camera, Canvas canvas);
}
