import { nextTick } from 'vue';

/** After a change has been drawn, gives the focus back to the button that made it, or to `fallback` if that is gone. */
export async function keepFocus(fallback: () => HTMLElement | null | undefined): Promise<void> {
  const pressed = document.activeElement as HTMLElement | null;
  await nextTick();
  (pressed?.isConnected ? pressed : fallback())?.focus({ preventScroll: !pressed?.isConnected });
}
