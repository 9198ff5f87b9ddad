// The page of `cleave check --report`, worked with a real mouse, keys and fingers.
'use strict';
const assert = require('node:assert/strict');
const { execSync } = require('node:child_process');
const fs = require('node:fs');
const { DESKTOP, PHONE, afterEachReturn, assertFitsWidth, cleave, inScratch, nextFrames, pageTest, touch } = require('./browser.js');
const { sampleWad } = require('./sample_wad.js');

const ART = ['--iwad', '/usr/share/games/doom/freedoom2.wad'];
fs.writeFileSync(inScratch("Bob's <b>.wad"), sampleWad('MAP01', 'MAP02'));
fs.writeFileSync(inScratch('twice.wad'), sampleWad('MAP01', 'MAP01'));
cleave('check', "Bob's <b>.wad", ...ART, '--report', 'report.html');
cleave('check', "Bob's <b>.wad", 'twice.wad', ...ART, '--report', 'several.html');

const onDesktop = (name, body) => pageTest(name, 'report.html', DESKTOP, body);
const onPhone = (name, body) => pageTest(name, 'report.html', PHONE, body);

const shown = (page, selector) => page.locator(`section:not([hidden]) ${selector}`);
const listed = (page) => shown(page, 'li:not([hidden])');
const finding = (page, words) => listed(page).filter({ hasText: words });
const heading = (page, words) => finding(page, words).locator('h2');
const chosenIndex = (page) => listed(page).evaluateAll((items) => items.findIndex((item) => item.matches('.chosen')));

// What the plan shows, in the map's own coordinates.
async function frameOf(page) {
  await nextFrames(page);
  const [left, top, width, height] = (await shown(page, 'svg').getAttribute('viewBox')).split(' ').map(Number);
  const holds = (x, y) => x > left && x < left + width && -y > top && -y < top + height;
  return { left, width, height, holds };
}

// Where a point of the map is in the window.
const pixelOf = (page, x, y) => shown(page, 'svg').evaluate((svg, at) => {
  const point = new DOMPoint(at.x, -at.y).matrixTransform(svg.getScreenCTM());
  return [point.x, point.y];
}, { x, y });

async function drag(page, [x, y], right) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y, { steps: 4 });
  await page.mouse.up();
}

const assertNear = (value, wanted, slack = 0.01) => assert.ok(Math.abs(value / wanted - 1) < slack, `${value} is not ${wanted}`);

const stateOf = async (page) => ({
  bar: await page.locator('header :is(input, select)').evaluateAll((all) => all.map((each) => [each.value, each.checked])),
  section: await page.locator('section').evaluateAll((all) => all.findIndex((each) => !each.hidden)),
  list: await listed(page).locator('> p').allTextContents(),
  chosen: await chosenIndex(page),
  width: Math.round((await frameOf(page)).width / 10),
});

onDesktop('Back, a reload and a link keep the map, the filters, the finding and the zoom', async (page) => {
  await page.selectOption('#map', { index: 1 });
  await page.uncheck('#trick');
  await page.selectOption('#code', 'unknown-texture');
  await page.locator('#text').pressSequentially('nosuch');
  await heading(page, 'NOSUCH').click();
  await page.click('#in');
  const state = await stateOf(page);
  assert.deepEqual([state.section, state.list.length, state.chosen], [1, 1, 0]);
  await afterEachReturn(page, async (again, how) => assert.deepEqual(await stateOf(again), state, how));
});

pageTest('the address tells apart maps of one name, in one file or in several', 'several.html', DESKTOP, async (page) => {
  const index = (await page.locator('#map option').allTextContents()).findLastIndex((text) => text.includes('MAP01'));
  await page.selectOption('#map', { index });
  assert.ok(index > 0);
  await afterEachReturn(page, async (again, how) => assert.equal((await stateOf(again)).section, index, how));
});

pageTest('a finding about a file itself has no plan, and is kept like any other', 'several.html', DESKTOP, async (page) => {
  const index = (await page.locator('#map option').allTextContents()).findIndex((text) => text.startsWith('twice.wad (the file'));
  await page.selectOption('#map', { index });
  await heading(page, 'duplicate-map').click();
  await page.keyboard.press('+');
  assert.equal(await shown(page, 'svg').count(), 0);
  await afterEachReturn(page, async (again, how) => assert.match(await shown(again, 'li.chosen').textContent(), /MAP01/, how));
});

onDesktop('an address that is edited is followed, and nonsense in it is passed over', async (page) => {
  const first = await stateOf(page);
  await page.goto(`${page.url()}#map=MAP02`);
  await nextFrames(page);
  assert.equal((await stateOf(page)).section, 1);
  await page.goto(page.url().replace('MAP02', 'MAP99&finding=-4&at=a_b&hide=%'));
  await nextFrames(page);
  assert.deepEqual(await stateOf(page), first);
});

onDesktop('the arrow keys go on after a drag, a click on a mark, a button or a search', async (page) => {
  await page.keyboard.press('ArrowDown');
  assert.equal(await chosenIndex(page), 0);
  const box = await shown(page, 'svg').boundingBox();
  await drag(page, [box.x + 20, box.y + 300], 60);
  await page.keyboard.press('ArrowDown');
  assert.equal(await chosenIndex(page), 1);

  await page.click('#fit');
  await page.keyboard.press('ArrowLeft');
  assert.equal(await chosenIndex(page), 0);

  await page.click('#fit');
  await page.mouse.click(...await pixelOf(page, 200, 300));
  assert.match(await shown(page, 'li.chosen').textContent(), /31999/);
  const marked = await chosenIndex(page);
  await page.keyboard.press('ArrowUp');
  assert.equal(await chosenIndex(page), marked - 1);

  await page.fill('#text', 'faraway');
  await page.keyboard.press('ArrowDown');
  assert.match(await shown(page, 'li.chosen').textContent(), /FARAWAY/);
});

onDesktop('a drag pans, and chooses no mark that it starts on', async (page) => {
  const [x, y] = await pixelOf(page, 200, 300);
  await drag(page, [x, y], 80);
  assertNear((await pixelOf(page, 200, 300))[0], x + 80);
  assert.equal(await chosenIndex(page), -1);
});

onDesktop('the wheel zooms by its distance, about the pointer', async (page) => {
  const at = await pixelOf(page, 300, 300);
  await page.mouse.move(...at);
  const { width } = await frameOf(page);
  for (let event = 0; event < 25; ++event) await page.mouse.wheel(0, -4);
  assertNear((await frameOf(page)).width, width / 1.25);
  assertNear((await pixelOf(page, 300, 300))[0], at[0]);
  await page.mouse.wheel(200, 0);
  await page.mouse.wheel(0, 100);
  assertNear((await frameOf(page)).width, width);
});

onDesktop('the filters hide findings with their marks', async (page) => {
  assert.equal(await shown(page, '.marks path').count(), await shown(page, 'li[data-at]').count());
  await page.uncheck('#error');
  assert.equal(await shown(page, '[data-kind=error]:not([hidden])').count(), 0);
  await page.check('#error');
  await page.selectOption('#code', 'unknown-texture');
  assert.equal(await listed(page).count(), 2);
  await page.fill('#text', 'words that no finding has');
  assert.equal(await listed(page).count(), 0);
});

onDesktop('the lines past "and 31 more" are marked, and can be opened and gone to', async (page) => {
  const many = finding(page, 'NOSUCH');
  assert.match(await many.locator('> p').textContent(), /and \d+ more/);
  await many.getByText('32 lines').click();
  assert.ok((await shown(page, '.outline').getAttribute('d')).match(/M/g).length >= 32);
  await many.locator('[data-item=line]').getByRole('button', { name: '29', exact: true }).click();
  assert.equal(await shown(page, '.picked').getAttribute('d'), 'M96,0L64,0');
  assert.ok((await frameOf(page)).holds(80, 0));
});

onDesktop('the search finds a line past "and 31 more", by its whole number', async (page) => {
  for (const text of ['line 29', 'Linedef #29', '29']) {
    await page.fill('#text', text);
    assert.ok(await finding(page, 'NOSUCH').locator('[data-item=line] .found').isVisible(), text);
  }
  await page.fill('#text', 'line 3');
  assert.equal(await listed(page).count(), 1);
});

onDesktop('the plan is framed by the play area, and a finding outside it can be reached', async (page) => {
  const home = await frameOf(page);
  assert.ok(home.holds(0, 0) && home.holds(1024, 1024) && Math.min(home.width, home.height) < 1300);
  await heading(page, 'FARAWAY').click();
  assert.ok((await frameOf(page)).holds(20032, 20032));
  await page.click('#all');
  const whole = await frameOf(page);
  assert.ok(whole.holds(0, 0) && whole.holds(20064, 20064));
  await page.click('#fit');
  assert.equal((await frameOf(page)).width, home.width);
});

onDesktop('a view is shown beside the plan, and its command draws the same picture', async (page) => {
  assert.equal(await shown(page, 'aside button').count(), await shown(page, 'li[data-view]').count());
  await page.selectOption('#code', 'missing-texture');
  await shown(page, 'aside button:not([hidden])').click();
  assert.match(await shown(page, 'li.chosen').textContent(), /missing-texture/);
  const [image, plan] = [await shown(page, 'figure img').boundingBox(), await shown(page, 'svg').boundingBox()];
  assert.ok(image.x >= plan.x + plan.width && image.width >= 320);
  assert.match(await shown(page, 'figcaption').textContent(), /Magenta is where nothing is drawn/);
  assert.ok(await shown(page, '.wedge').getAttribute('d'));

  const command = (await shown(page, 'kbd').textContent()).replace(/^cleave/, '"$CLEAVE"');
  execSync(`${command} --size 320x200 ${ART.join(' ')}`, { cwd: inScratch(''), stdio: 'pipe' });
  assert.equal(await shown(page, 'figure img').getAttribute('src'), `data:image/png;base64,${fs.readFileSync(inScratch('view.png'), 'base64')}`);

  await page.fill('#text', 'faraway');
  assert.equal(await shown(page, 'figure img').count(), 0);
});

onPhone('on a phone the list and the plan each have the whole width, and a view is in its finding', async (page) => {
  await heading(page, 'missing-texture').tap();
  for (const selector of ['ol', 'svg', 'li.chosen img']) {
    const { width, height } = await shown(page, selector).boundingBox();
    assert.ok(width > 300 && height > 180, selector);
  }
  await assertFitsWidth(page);
});

onPhone('on a phone two fingers or the buttons zoom, one finger pans, and a tap near a mark chooses it', async (page) => {
  const [markX, markY] = await pixelOf(page, 200, 300);
  const { width } = await frameOf(page);
  await touch(page, [20, 30, 45, 60].map((half) => [[markX - half, markY], [markX + half, markY]]));
  assertNear((await frameOf(page)).width, width / 3);
  assert.equal(await chosenIndex(page), -1);

  await touch(page, [0, 20, 40].map((right) => [[markX + right, markY]]));
  await nextFrames(page);
  assertNear((await pixelOf(page, 200, 300))[0], markX + 40);
  await page.touchscreen.tap(markX + 55, markY);
  assert.match(await shown(page, 'li.chosen').textContent(), /31999/);

  const near = await frameOf(page);
  await page.tap('#out');
  assertNear((await frameOf(page)).width, near.width * 1.5);
});

onPhone('The route takes the place of the findings, leads to its steps, and is kept in the address', async (page) => {
  assert.match(await page.locator('#verdict').textContent(), /can be finished on skill 3/);
  await page.locator('#route').tap();
  assert.equal(await shown(page, 'li:visible').count(), 0);
  assert.equal(await shown(page, '.areas path:visible').count(), 2); // the hall, and the control sector in grey
  await page.touchscreen.tap(...await pixelOf(page, 200, 700));
  assert.equal(await shown(page, '.route .chosen b').textContent(), '1');
  await shown(page, '.route button').last().tap();
  await assertFitsWidth(page);
  await afterEachReturn(page, async (again, how) => {
    assert.equal(await shown(again, '.badges .chosen text').textContent(), '2', how);
    assert.ok((await frameOf(again)).holds(1024, 512), how);
  });
  await page.locator('#route').tap();
  assert.equal(await shown(page, ':is(.route, .badges):visible').count(), 0);
  assert.ok(await listed(page).first().isVisible());
});
