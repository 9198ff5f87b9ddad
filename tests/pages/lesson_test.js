// The lesson of `cleave trace --draw`.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { DESKTOP, PHONE, afterEachReturn, assertFitsWidth, cleave, inScratch, nextFrames, pageTest, touch } = require('./browser.js');

const levels = path.join(__dirname, '../wolf3d/samples/noah/MAPHEAD.N3D');
cleave('trace', levels, '--map', '0,1,3', '--draw', '-o', 'searched');
cleave('trace', levels, '--map', '2', '--compat', '--draw', '-o', 'compat');
const [SEARCHED, COMPAT] = ['searched/map01/index.html', 'compat/map02/index.html'];
const [SMALL, LARGE] = ['searched/map00/index.html', 'searched/map03/index.html'];

const rules = fs.readFileSync(path.join(__dirname, 'lesson_rules.js'), 'utf8');
const keepsItsRules = async (page) => assert.deepEqual(await page.evaluate(rules), []);
pageTest('the lesson of a searched tree is true at every step', SEARCHED, DESKTOP, keepsItsRules);
pageTest('so is that of a compatible tree, in a narrow window', COMPAT, { viewport: { width: 500, height: 800 } }, keepsItsRules);

const stateOf = async (page) => ({
  controls: await page.locator('input, select').evaluateAll((all) => all.map((each) => [each.value, each.checked])),
  words: await page.textContent('#words'),
  frame: await page.getAttribute('#map', 'viewBox'),
});

pageTest('Back, a reload and a link keep the step, the viewer, the zoom and the speed', SEARCHED, DESKTOP, async (page) => {
  await page.getByRole('button', { name: 'Walking' }).click();
  await page.click('#map');
  await page.keyboard.press('d');
  await page.check('#zoom');
  await page.selectOption('#speed', '4');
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

const openChapter = (page, name) => page.getByRole('button', { name }).click();

for (const [size, file] of Object.entries({ small: SMALL, large: LARGE })) {
  for (const [screen, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    pageTest(`Zoom in at least doubles the scale of a ${size} level on a ${screen}`, file, device, async (page) => {
      const scale = () => page.locator('#map').evaluate((map) => map.getScreenCTM().a);
      await openChapter(page, 'Walking');
      const whole = await scale();
      await page.check('#zoom');
      assert.ok(await scale() > 1.99 * whole);
    });
  }
}

pageTest('the axes follow the size of the window', LARGE, DESKTOP, async (page) => {
  const numbers = () => page.locator('#x-axis text').count();
  const wide = await numbers();
  await page.setViewportSize(PHONE.viewport);
  await nextFrames(page);
  assert.ok(await numbers() < wide);
});

async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60000);
  await page.reload();
}

// In seconds, to the next quarter.
async function timeOnStep(page) {
  const heading = await page.textContent('h2');
  for (let seconds = 0.25; seconds < 120; seconds += 0.25) {
    await page.clock.runFor(250);
    if (await page.textContent('h2') !== heading) return seconds;
  }
  return Infinity;
}

pageTest('Play gives new words 200 a minute, times the speed, and can be paused', SEARCHED, DESKTOP, async (page) => {
  await stopClock(page);
  await page.keyboard.press(' ');
  for (const speed of [1, 4]) {
    await page.selectOption('#speed', `${speed}`);
    const reading = (await page.innerText('#words')).split(/\s+/).length * 60 / 200 / speed;
    assert.ok(Math.abs(await timeOnStep(page) - reading) < 0.5);
  }
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.clock.runFor(120000);
  assert.equal(await page.textContent('h2'), 'Doors are numbered');
});

pageTest('Play gives no time to words that the step before had, but never hurries a step', SEARCHED, DESKTOP, async (page) => {
  await stopClock(page);
  const second = await page.evaluate(() => parts.findIndex((part, index) => isLeaf(part) && isLeaf(parts[index - 1])));
  await openChapter(page, 'Building');
  await page.fill('#slider', `${second - 1}`);
  await page.click('#play');
  const [first, again] = [await timeOnStep(page), await timeOnStep(page)];
  assert.ok(again >= 2 && again < first / 2, `${first}, then ${again}`);
});

const isUncovered = (locator) => locator.evaluate((element) => {
  const { x, width, top, bottom } = element.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
});

async function assertShowsLineOf(page, row) {
  const [axis, tiles] = (await row.locator('button').textContent()).split(' = ');
  assert.equal(await page.locator('#rival').evaluate((line, name) => line.getBBox()[name], axis), 2 * tiles);
  assert.ok(await isUncovered(page.locator('#plan')), 'the map is in view');
  assert.ok(await isUncovered(row), 'the row is in view');
  assert.ok(await page.locator('#scores').evaluate((box) => box.scrollWidth <= box.clientWidth), 'the table fits');
}

pageTest('a tap on a row shows its line, with the map in view', SEARCHED, PHONE, async (page) => {
  await openChapter(page, 'Building');
  for (const row of [1, 3].map((index) => page.locator('#rivals tr').nth(index))) {
    await row.locator('td').last().tap();
    await assertShowsLineOf(page, row);
  }
});

pageTest('the line of a clicked row outlasts the pointer, and Play waits for it', SEARCHED, DESKTOP, async (page) => {
  await openChapter(page, 'Building');
  await page.click('#play');
  const rows = page.locator('#rivals tr');
  await rows.nth(2).click();
  await rows.nth(1).hover();
  await assertShowsLineOf(page, rows.nth(1));
  await page.hover('h2');
  await assertShowsLineOf(page, rows.nth(2));
  assert.equal(await page.textContent('#play'), 'Play');
});

pageTest('a click on a row does not scroll the page', SEARCHED, DESKTOP, async (page) => {
  await page.evaluate(() => go(BUILDING, 0));
  await page.click('#rivals tr');
  await assertShowsLineOf(page, page.locator('#rivals tr').first());
  assert.equal(await page.evaluate(() => scrollY), 0);
});

pageTest('Tab and the arrow keys show each row in turn', SEARCHED, { viewport: PHONE.viewport }, async (page) => {
  await openChapter(page, 'Building');
  await page.focus('#speed');
  await page.keyboard.press('Tab');
  for (const row of await page.locator('#rivals tr').all()) {
    await assertShowsLineOf(page, row);
    await page.keyboard.press('ArrowDown');
  }
});

for (const colorScheme of ['light', 'dark']) {
  pageTest(`the text and controls follow a ${colorScheme} scheme`, SEARCHED, { ...DESKTOP, colorScheme }, async (page) => {
    await openChapter(page, 'Building');
    for (const selector of ['body', '#next', '#speed', 'th', 'tr.chosen']) {
      const [ink, paper] = await page.locator(selector).first().evaluate((element) =>
        ['color', 'backgroundColor'].map((name) => +getComputedStyle(element)[name].match(/\d+/g)[1]));
      assert.ok((colorScheme === 'light' ? paper - ink : ink - paper) > 128, selector);
    }
  });
}

fs.writeFileSync(inScratch('host.html'), '<iframe sandbox="allow-scripts" width="900" height="700"></iframe>');
for (const source of ['blob', 'srcdoc']) {
  pageTest(`it works in a sandboxed frame, from a ${source}, where its address cannot change`, 'host.html', DESKTOP, async (page) => {
    // Browsers differ in whether they refuse.
    const refusal = '<script>history.replaceState = () => { throw new DOMException("", "SecurityError"); };</script>';
    const lesson = fs.readFileSync(inScratch(SEARCHED), 'utf8');
    for (const html of [lesson, lesson.replace('<body>', `<body>${refusal}`)]) {
      await page.reload();
      await page.locator('iframe').evaluate((frame, [kind, text]) => new Promise((loaded) => {
        frame.onload = loaded;
        if (kind === 'srcdoc') frame.srcdoc = text;
        else frame.src = URL.createObjectURL(new Blob([text], { type: 'text/html' }));
      }), [source, html]);
      await keepsItsRules(page.frames()[1]);
    }
  });
}

pageTest('an address that is always refused is not tried for ever', SEARCHED, DESKTOP, async (page) => {
  await stopClock(page);
  await page.evaluate(() => { window.refusals = 0; history.replaceState = () => { throw new Error(++window.refusals); }; });
  await page.click('#next');
  await page.clock.runFor(600000);
  assert.ok(await page.evaluate(() => window.refusals) < 60);
});
