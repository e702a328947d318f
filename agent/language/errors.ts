/** The model's reply is at fault. The message goes back to it, once. */
export class Misread extends Error {
  override readonly name = "Misread";

  /** For the second try, `topics` match the examples that show better, and `actionsOnly` allows only moves. */
  constructor(message: string, readonly remedy: { topics?: readonly RegExp[]; actionsOnly?: boolean } = {}) {
    super(message);
  }
}

/** The request cannot be met as it stands. The message is for the person, and the model gets no chance to guess. */
export class Declined extends Error {
  override readonly name: string = "Declined";
}

/** Something that was named is not on the table. */
export class Absent extends Declined {
  override readonly name = "Absent";
}

/** What is asked for is no move. */
export class BeyondTheArm extends Declined {
  override readonly name = "BeyondTheArm";
}

export const beyondTheArm = (intervention: string): Declined =>
  new BeyondTheArm(`The arm only picks things up and puts them down. It cannot ${intervention}.`);
