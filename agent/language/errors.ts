import type { Offer } from "./steps.ts";

/** The model's reply is at fault. The message goes back to it, once. */
export class Misread extends Error {
  override readonly name = "Misread";
}

/** The request cannot be met as it stands. The message is for the person, and may be a question. */
export class Declined extends Error {
  override readonly name: string = "Declined";
  /** The request in plain words, if it was understood that far. */
  gist?: string;

  /** `description` is that in the reply which fits no object, or several. */
  constructor(message: string, readonly description?: string) {
    super(message);
  }
}

/** Something that was named is not on the table. */
export class Absent extends Declined {
  override readonly name = "Absent";
}

/** The model does not stand by a reading, so the person is asked whether it is meant. */
export class Doubted extends Declined {
  override readonly name = "Doubted";

  constructor(question: string, readonly offer: Offer) {
    super(question);
  }
}

/** What is asked for is no move. */
export class BeyondTheArm extends Declined {
  override readonly name = "BeyondTheArm";
}
