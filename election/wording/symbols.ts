/** A step's mark on the card and on the screen. It differs by shape, so it needs no colour. */
export interface StepSymbol {
  /** An SVG path to fill, in a square of 24. */
  readonly path: string;
  /** For plain text. */
  readonly character: string;
}

export const STEP_SYMBOLS: readonly StepSymbol[] = [
  { path: 'M12 2L23 21H1Z', character: '▲' },
  { path: 'M2 12A10 10 0 0 1 22 12A10 10 0 0 1 2 12Z', character: '●' },
  { path: 'M12 0.5L23.5 12L12 23.5L0.5 12Z', character: '◆' },
  { path: 'M3 3H21V21H3Z', character: '■' },
  {
    path: 'M12 0.5L15.3 8.2L23.7 9L17.4 14.5L19.2 22.7L12 18.4L4.8 22.7L6.6 14.5L0.3 9L8.7 8.2Z',
    character: '★',
  },
];
