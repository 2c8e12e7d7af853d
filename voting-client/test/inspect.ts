import assert from 'node:assert/strict';
import axe from 'axe-core';
import { picture } from './browser.ts';

/** Holds the screen to axe's rules and to the window's width, and leaves a picture of it. */
export async function inspect(page, name) {
  await picture(page, name);
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"], preload: false })');
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`),
    [],
  );
  assert.ok(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), `${name} is too wide`);
  assert.deepEqual(page.faults, []);
}
