import type { EntropySource } from './estimates.ts';

/** What an event says apart from its time. A device without the sensor gives nulls. */
export type Reading = readonly (number | string | null | undefined)[];

/** Safari alone has this event. */
interface GestureEvent {
  readonly scale: number;
  readonly rotation: number;
}

const position = (point: MouseEvent | Touch): Reading => [
  point.clientX,
  point.clientY,
  point.screenX,
  point.screenY,
];
const axes = (vector: DeviceMotionEventAcceleration | null): Reading => [vector?.x, vector?.y, vector?.z];
const mouse = (event: MouseEvent): Reading => [...position(event), event.button];
const key = (event: KeyboardEvent): Reading => [event.key, event.code];
const touch = (event: TouchEvent): Reading => Array.from(event.changedTouches).flatMap(position);
const gesture = (event: GestureEvent): Reading => [event.scale, event.rotation];

/** The events of the paper's section 4.2, and what is taken from each. */
export const READINGS = {
  mousemove: mouse,
  mousedown: mouse,
  mouseup: mouse,
  wheel: (event: WheelEvent): Reading => [...position(event), event.deltaX, event.deltaY],
  keydown: key,
  keyup: key,
  touchstart: touch,
  touchmove: touch,
  touchend: touch,
  gesturestart: gesture,
  gesturechange: gesture,
  gestureend: gesture,
  devicemotion: (event: DeviceMotionEvent): Reading => [
    ...axes(event.accelerationIncludingGravity),
    ...axes(event.acceleration),
  ],
  deviceorientation: (event: DeviceOrientationEvent): Reading => [event.alpha, event.beta, event.gamma],
} satisfies Partial<Record<EntropySource, (event: never) => Reading>>;
