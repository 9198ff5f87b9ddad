// Appended to a report by .ci/pages, and run in a browser. The page's title becomes the verdict.
'use strict';
(() => {
  const failures = [];
  const expect = (holds, rule) => { if (!holds) failures.push(rule); };
  const set = (id, property, value) => {
    const control = document.getElementById(id);
    control[property] = value;
    for (const type of ['input', 'change']) control.dispatchEvent(new Event(type));
  };
  const isShown = (element) => getComputedStyle(element).display !== 'none';
  const shown = (selector) => [...document.querySelectorAll(`section:not([hidden]) ${selector}`)].filter(isShown);
  const plan = () => shown('svg')[0];
  const frame = () => plan().getAttribute('viewBox').split(' ').map(Number);
  const centre = () => { const [x, y, width, height] = frame(); return [x + width / 2, y + height / 2]; };
  const pointer = (type, clientX) => plan().dispatchEvent(new PointerEvent(type, { clientX, clientY: 300 }));

  const all = shown('li');
  const placed = all.filter((item) => item.dataset.at);
  expect(placed.length > 1 && shown('.marks path').length === placed.length, 'each place has a mark');
  expect(performance.getEntriesByType('resource').length === 0, 'the page loads nothing');

  const whole = frame()[2];
  placed[0].click();
  const [x, y] = placed[0].dataset.at.split(' ').map(Number);
  expect(Math.hypot(centre()[0] - x, centre()[1] - y) < 0.01, 'choosing a finding goes to it');
  shown('.marks path')[0].dispatchEvent(new MouseEvent('click'));
  expect(placed.at(-1).classList.contains('chosen'), 'choosing a mark chooses its finding');

  const [, , width] = frame();
  plan().dispatchEvent(new WheelEvent('wheel', { deltaY: -100, clientX: 700, clientY: 300 }));
  expect(frame()[2] < width, 'the wheel zooms in');
  const [left] = frame();
  pointer('pointerdown', 700); pointer('pointermove', 750); pointer('pointerup', 750);
  expect(frame()[0] < left, 'dragging pans');
  document.getElementById('fit').click();
  expect(frame()[2] === whole, 'the button shows the whole map');

  const { kind, code } = placed[0].dataset;
  set(kind, 'checked', false);
  expect(shown(`[data-kind=${kind}]:not(.outline)`).length === 0, 'a kind can be hidden, with its marks');
  set(kind, 'checked', true);
  set('code', 'value', code);
  expect(shown('li').length === all.filter((item) => item.dataset.code === code).length, 'a code can be chosen');
  set('text', 'value', 'words that no finding has');
  expect(shown('li').length === 0, 'the search filters');

  const first = plan();
  set('map', 'selectedIndex', 1 - document.getElementById('map').selectedIndex);
  expect(plan() !== first && frame()[2] > 0, 'another map can be chosen');

  document.title = failures.length === 0 ? 'PASSED' : `FAILED: ${failures.join('; ')}`;
})();
