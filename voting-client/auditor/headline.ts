import type { Report } from '#verifier';

export interface Headline {
  readonly tone: 'success' | 'warning' | 'problem';
  readonly heading: string;
  readonly text: string;
}

export function headlineOf({ valid, state }: Report): Headline {
  if (!valid) {
    return {
      tone: 'problem',
      heading: 'This record is NOT valid',
      text: 'It fails a check. Do not accept a result on the strength of it.',
    };
  }
  if (state === 'finished') {
    return {
      tone: 'success',
      heading: 'This record is valid',
      text: 'The published result is the count of the record’s ballots. Each came from a card on the roll, and no card counted twice.',
    };
  }
  return state === 'cancelled'
    ? {
        tone: 'warning',
        heading: 'This election was cancelled',
        text: 'Its record has no fault, and no result.',
      }
    : {
        tone: 'warning',
        heading: 'This record has no result yet',
        text: 'It has no fault so far, but it confirms no result. If one has been announced, ask for the complete record.',
      };
}
