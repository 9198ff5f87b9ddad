// The lesson of `cleave trace --draw`.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { DESKTOP, PHONE, afterEachReturn, assertFitsWidth, cleave, nextFrames, pageTest, touch } = require('./browser.js');

const levels = path.join(__dirname, '../wolf3d/samples/noah/MAPHEAD.N3D');
cleave('trace', levels, '--map', '1', '--draw', '-o', 'searched');
cleave('trace', levels, '--map', '2', '--compat', '--draw', '-o', 'compat');
const [SEARCHED, COMPAT] = ['searched/map01/index.html', 'compat/map02/index.html'];

const rules = fs.readFileSync(path.join(__dirname, 'lesson_rules.js'), 'utf8');
const keepsItsRules = async (page) => assert.deepEqual(await page.evaluate(rules), []);
pageTest('the lesson of a searched tree is true at every step', SEARCHED, DESKTOP, keepsItsRules);
pageTest('so is that of a compatible tree, in a narrow window', COMPAT, { viewport: { width: 500, height: 800 } }, keepsItsRules);

const stateOf = async (page) => ({
  controls: await page.locator('input').evaluateAll((all) => all.map((each) => [each.value, each.checked])),
  words: await page.textContent('#words'),
  frame: await page.getAttribute('#map', 'viewBox'),
});

pageTest('Back, a reload and a link keep the step, the viewer and the zoom', SEARCHED, DESKTOP, async (page) => {
  await page.getByRole('button', { name: 'Walking' }).click();
  await page.click('#map');
  await page.keyboard.press('d');
  await page.check('#zoom');
  await page.keyboard.press('ArrowRight');
  const state = await stateOf(page);
  await afterEachReturn(page, async (again, how) => assert.deepEqual(await stateOf(again), state, how));
});

pageTest('the arrow keys go on after a drag on the map or a click on the tree', SEARCHED, DESKTOP, async (page) => {
  const step = async () => Number(await page.inputValue('#slider'));
  await page.getByRole('button', { name: 'Walking' }).click();
  await page.click('#angle');
  await page.dragAndDrop('#map', '#map', { targetPosition: { x: 50, y: 50 } });
  await page.keyboard.press('ArrowRight');
  assert.equal(await step(), 1);
  await page.click('#tree');
  const clicked = await step();
  await page.keyboard.press('ArrowRight');
  assert.equal(await step(), clicked + 1);
});

pageTest('on a phone every chapter fits, and two fingers on the map enlarge the page', SEARCHED, PHONE, async (page) => {
  for (const chapter of await page.locator('#chapters button').all()) {
    await chapter.tap();
    await assertFitsWidth(page);
  }
  const { x, y, width, height } = await page.locator('#map').boundingBox();
  await touch(page, [20, 40, 60, 80, 100].map((half) => [-half, half].map((right) => [x + width / 2 + right, y + height / 2])));
  await nextFrames(page);
  assert.ok(await page.evaluate(() => visualViewport.scale) > 1.5);
});
