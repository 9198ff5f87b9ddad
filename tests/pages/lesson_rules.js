// Run inside a lesson by lesson_test.js. Its value is the list of the rules that do not hold.
'use strict';
(() => {
  const failures = new Set();
  const expect = (holds, rule) => { if (!holds) failures.add(rule); };
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  const slide = (id, value) => { byId(id).value = value; byId(id).dispatchEvent(new Event('input')); };
  const heading = () => document.querySelector('h2').textContent;
  const marked = () => +byId('current').dataset.part;
  const point = (id, type, x, y) => {
    const at = new DOMPoint(x, y).matrixTransform(byId(id).getScreenCTM());
    byId(id).dispatchEvent(new PointerEvent(type, { clientX: at.x, clientY: at.y }));
  };
  const paintedColumns = () => byId('strip').getContext('2d').getImageData(0, 0, COLUMNS, 1).data
    .filter((value, index) => index % 4 === 3 && value > 0).length;

  function checkTable() {
    const names = [...document.querySelectorAll('th')].map((cell) => cell.textContent);
    const rows = [...byId('rivals').rows].map((row) => Object.fromEntries(names.map((name, at) => [name, row.cells[at].textContent])));
    const [winner, ...more] = rows.filter((row) => row.Result === 'wins');
    expect(more.length === 0 && heading().endsWith(winner.Line) && byId('outcome').textContent.includes(winner.Line), 'the table has one winner');
    if (level.compat) {
      expect(rows.every((row) => +row.Cuts > winner.Cuts || +row['Smaller side'] <= winner['Smaller side']), 'no line that cuts as few is more even');
      expect(rows.some((row) => +row.Cuts < winner.Cuts) === byId('outcome').textContent.includes('cuts fewer'), 'a loser with fewer cuts is explained');
      return;
    }
    const [tried, untried] = [true, false].map((wanted) => rows.filter((row) => (row.Result !== 'not tried') === wanted));
    expect(winner === rows[0] && tried.every((row) => +row.Score >= winner.Score), 'the lowest score wins');
    expect(tried.every((row) => untried.every((other) => +row.Guess <= other.Guess)), 'the lowest guesses are tried');
  }

  function checkAxes() {
    for (const axis of ['x', 'y']) {
      const [letter, ...numbers] = byId(`${axis}-axis`).querySelectorAll('text');
      expect(letter.textContent === axis && numbers.length >= 2 && byId(`${axis}-axis`).querySelector('.grid').getTotalLength() > 0, 'each axis has a name, numbers and a grid');
      let end = letter.getBoundingClientRect()[axis === 'x' ? 'right' : 'bottom'];
      for (const number of numbers) {
        const box = number.getBoundingClientRect();
        const [start, length] = axis === 'x' ? [box.x, box.width] : [box.y, box.height];
        const wanted = new DOMPoint(2 * number.textContent, 2 * number.textContent).matrixTransform(byId('map').getScreenCTM());
        expect(Math.abs(start + length / 2 - wanted[axis]) < 1.5, 'a number stands at its line');
        expect(box.height >= 12 && start >= end, 'the numbers can be read');
        end = start + length;
      }
    }
  }

  expect(performance.getEntriesByType('resource').length === 0, 'the page loads nothing');
  const headings = new Set();
  for (let step = 0; step < 6 + parts.length; ++step) {
    headings.add(heading());
    expect(!/undefined|NaN|[^"]false/.test(document.querySelector('main').innerHTML), 'every step is filled in');
    if (step >= 6) expect(marked() === step - 6, 'the tree marks the current part');
    expect(byId('choice').hidden !== heading().startsWith('Split'), 'each split has a table');
    if (!byId('choice').hidden) checkTable();
    checkAxes();
    byId('next').click();
  }
  expect(headings.size === 6 + parts.length && state.chapter === WALKING, 'Next shows every step of the building');
  press('ArrowLeft');
  expect(marked() === parts.length - 1, 'the left key goes back');
  press('Home'); press('ArrowRight');
  expect(marked() === 1, 'the right key goes on');
  slide('slider', 3);
  expect(marked() === 3, 'the slider chooses a step');
  point('tree', 'click', ...spots[parts[0].back]);
  expect(marked() === parts[0].back, 'a node of the tree can be clicked');
  document.querySelector('#branch [data-part="0"]').dispatchEvent(new MouseEvent('click', { bubbles: true }));
  expect(marked() === 0, 'a node of the close-up can be clicked');
  for (const part of parts.filter((other) => !isLeaf(other))) {
    expect(parts[part.front].segs.length + parts[part.back].segs.length === part.segs.length + part.cuts.length, 'each cut adds one seg');
  }

  byId('chapters').lastChild.click();
  expect(paintedColumns() === 0, 'the view starts empty');
  const visited = [];
  for (let step = 0; step < chapters[WALKING].length; ++step, press('ArrowRight')) {
    if (heading().startsWith('Leaf')) visited.push(marked());
    expect(paintedColumns() === state.walk.steps[step].filled, 'the view fills as the words say');
  }
  expect(visited.length === leafCount && new Set(visited).size === leafCount, 'stepping visits every leaf once');
  expect(paintedColumns() === COLUMNS && byId('next').disabled, 'the view ends full');
  slide('angle', 180); press('d');
  expect(byId('angle').value === '195', 'the viewer turns');
  byId('zoom').click();
  const frame = byId('map').viewBox.baseVal;
  expect(Math.abs(frame.x + frame.width / 2 - state.viewer.x) < 0.01, 'zooming centres on the viewer');
  checkAxes();
  byId('zoom').click();
  expect(document.documentElement.scrollWidth <= innerWidth, 'the page fits the window');

  const leafAt = (x, y) => parts.findIndex((part) => isLeaf(part) && x > part.box[0] && x < part.box[2] && y > part.box[1] && y < part.box[3]);
  const floorCells = [...level.moved].flatMap((letter, cell) => (letter === '.' ? [cell] : []));
  for (let trial = 0; trial < 25; ++trial) {
    const cell = floorCells[trial * 7919 % floorCells.length];
    const [x, y] = [2 * (cell % 64) + 0.7, 2 * (cell >> 6) + 1.3];
    point('map', 'pointerdown', x, y);
    slide('angle', trial * 47 % 360);
    const { viewer, walk } = state;
    expect(Math.hypot(viewer.x - x, viewer.y - y) < 0.6, 'a click places the viewer');
    const order = walk.steps.filter((step) => step.kind === 'leaf').map((step) => step.part);
    expect(order.length === leafCount && new Set(order).size === leafCount, 'the walk visits every leaf once');
    expect(order[0] === leafAt(viewer.x, viewer.y), 'the walk starts where the viewer is');
    walk.columns.forEach((hit, column) => {
      const ray = rayOf(viewer, column);
      const nearest = Math.min(...traced.map((seg) => depthOf(seg, viewer, ray)));
      expect(Math.abs((hit?.depth ?? 1e9) - Math.min(nearest, 1e9)) < 1e-9, 'each column shows the nearest seg');
    });
    for (let angle = 0.1; angle < 6.28; angle += 0.5) {
      const ranks = Array.from({ length: 200 }, (_, far) => leafAt(viewer.x + far * 0.61 * Math.cos(angle), viewer.y + far * 0.61 * Math.sin(angle)))
        .filter((leaf) => leaf >= 0).map((leaf) => order.indexOf(leaf));
      expect(ranks.every((rank, index) => index === 0 || rank >= ranks[index - 1]), 'along any ray, nearer leaves come first');
    }
  }

  return [...failures];
})();
