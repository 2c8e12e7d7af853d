/**
 * The bits of entropy credited to one event of each source. These are cautious judgements and not
 * measurements: none for a voter's action exceeds the 2 bits that sjcl gives a mouse movement.
 */
export const ESTIMATED_BITS = {
  getRandomValues: 256,

  // The server or the network knows these, or could work them out.
  browser: 0,
  date: 0,
  mathRandom: 0,
  pageLoad: 0,
  request: 0,

  // The start of an action has a time and a place of its own. What follows from it is easier to guess.
  mousedown: 1,
  mousemove: 0.5,
  mouseup: 0.5,
  wheel: 0.5,
  keydown: 1,
  keyup: 0.5,
  touchstart: 1,
  touchmove: 0.5,
  touchend: 0.5,

  // A gesture is made of touches that are counted already.
  gesturestart: 0.25,
  gesturechange: 0.25,
  gestureend: 0.25,

  // Browsers round these readings, and they arrive many times a second without the voter's doing.
  devicemotion: 0.125,
  deviceorientation: 0.125,
} as const;

export type EntropySource = keyof typeof ESTIMATED_BITS;
