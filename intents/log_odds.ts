export const logit = (probability: number): number => Math.log(probability / (1 - probability));

export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** The log-odds of a probability, held within ± `most`. */
export const boundedLogit = (probability: number, most: number): number =>
  Math.min(most, Math.max(-most, logit(probability)));
