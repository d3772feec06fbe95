package dev.mote.api;

/** The kinds of stage, and what the callback of each may do. */
public enum StageKind {
  SPAWN("spawn"),
  EACH("each"),
  EACH_PAIR("eachPair"),
  MOVE("move"),
  CULL("cull"),
  EVERY("every"),
  FORCE("force"),
  PAIR_FORCE("pairForce"),
  REPEL("repel"),
  POTENTIAL("potential"),
  MATCH("match"),
  /** Not a stage: the test that picks the candidates of a {@code match}. */
  WHERE("where"),
  /** Not a stage: the term of a {@code total}. */
  TOTAL("total"),
  /** Gives each cell of a grid its new value. */
  EACH_CELL("eachCell"),
  /** Spreads the values of a grid; see {@link ExpressionStages#diffuse}. */
  DIFFUSE("diffuse"),
  /** The energy of one particle, which mote differentiates in its position. */
  ONE_BODY("potential"),
  /** The energy of each link of three, from its angle. It needs {@link StageSpec#withLinks}. */
  ANGLE("potential"),
  /** The energy of each link of four, from its dihedral angle. It needs links too. */
  DIHEDRAL("potential");

  private final String word;

  StageKind(String word) {
    this.word = word;
  }

  /** The name of the script function that defines such a stage. */
  public String word() {
    return word;
  }

  /** Whether {@code move} runs it, as often as the integrator needs. The others are actions. */
  public boolean isForce() {
    return this == FORCE || this == PAIR_FORCE || isLaw();
  }

  /** Whether its callback gets r, p and q. */
  public boolean isPair() {
    return this == EACH_PAIR
        || this == PAIR_FORCE
        || this == MATCH
        || this == WHERE
        || this == REPEL
        || this == POTENTIAL;
  }

  /** Whether its callback only says yes or no. */
  public boolean isTest() {
    return this == CULL || this == WHERE;
  }

  /** Whether its callback only gives a number, from which mote works out the force. */
  public boolean isLaw() {
    return this == REPEL || this == POTENTIAL || this == ONE_BODY || isAngular();
  }

  /** Whether its callback gets an angle and a link, and no particle. */
  public boolean isAngular() {
    return this == ANGLE || this == DIHEDRAL;
  }

  /** How many ends the links have that a stage of this kind can run over. */
  public int linkSize() {
    return this == ANGLE ? 3 : this == DIHEDRAL ? 4 : 2;
  }

  /** Refuses a read of this field of p or q, if the callback may not make it. */
  public void checkRead(Field field) {
    if (this == POTENTIAL && field.isPosition()) {
      throw new MoteException(
          "a potential cannot read "
              + field.name()
              + ", since mote differentiates it in r alone;"
              + " use pairForce for a force that depends on position");
    }
  }

  /** Refuses a write to this field of p, if the callback may not make it. */
  public void checkWrite(Field field) {
    if (isLaw() || isTest() || this == TOTAL || this == EACH_CELL) {
      throw new MoteException(word + " only returns a value, and cannot write " + field.name());
    }
    if (!isForce() || field.index() == Field.ID.index()) {
      checkWriteByHand(field);
    } else if (field.isBuiltIn() && !field.isForce()) {
      throw new MoteException(
          word
              + " cannot write "
              + field.name()
              + ": a force writes only fx, fy, fz and added fields");
    }
  }

  /** Refuses a write that neither an action nor a script may make. */
  public static void checkWriteByHand(Field field) {
    if (field.index() == Field.ID.index()) {
      throw new MoteException("id is read-only");
    }
    if (field.isForce()) {
      throw new MoteException(
          "cannot write " + field.name() + " here: only force and pairForce stages may");
    }
  }

  /** Refuses {@code p.remove()}, if the callback may not call it. */
  public void checkRemove() {
    if (this != EACH && this != EACH_PAIR && this != MATCH) {
      throw new MoteException(word + " cannot remove a particle: use each, eachPair or cull");
    }
  }

  /** Refuses {@code link.remove()}, if the callback may not call it. */
  public void checkUnlink() {
    if (this != EACH_PAIR) {
      throw new MoteException(word + " cannot break a link: use eachPair");
    }
  }

  /** Refuses {@code add}, if the callback may not call it. */
  public void checkAdd() {
    if (this != EACH) {
      throw new MoteException(word + " cannot add a particle: use each, spawn or every");
    }
  }

  /** The error for any change to q, or to another particle, in a callback. */
  public static MoteException readOnly(String who, String change) {
    return new MoteException(
        "cannot " + change + ": " + who + " is read-only; a callback changes only p");
  }
}
