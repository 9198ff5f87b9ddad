'use strict';
const byId = (id) => document.getElementById(id);
const sections = [...document.querySelectorAll('section')];
const marks = new Map(); // of each listed finding that has a place
let section, svg, items, view; // view: the centre, and map units to a pixel

function look(x, y, scale) {
  view = { x, y, scale: Math.min(Math.max(scale, 0.002), 500) };
  const width = svg.clientWidth * view.scale, height = svg.clientHeight * view.scale;
  svg.setAttribute('viewBox', `${x - width / 2} ${y - height / 2} ${width} ${height}`);
}

function scaleFor(width, height) {
  return 1.1 * Math.max(width / Math.max(svg.clientWidth, 1), height / Math.max(svg.clientHeight, 1));
}

function fit() {
  const box = svg.querySelector('.plan').getBBox();
  look(box.x + box.width / 2, box.y + box.height / 2, scaleFor(box.width, box.height));
}

function choose(item) {
  for (const old of section.querySelectorAll('.chosen')) old.classList.remove('chosen');
  item.classList.add('chosen');
  item.scrollIntoView({ block: 'nearest' });
  const outline = svg.querySelector('.outline');
  outline.setAttribute('d', item.dataset.outline);
  outline.dataset.kind = item.dataset.kind;
  if (!item.dataset.at) return fit();
  marks.get(item).classList.add('chosen');
  const [x, y] = item.dataset.at.split(' ').map(Number);
  const box = outline.getBBox();
  const span = (size) => Math.min(Math.max(2 * size, 512), 4096);
  look(x, y, scaleFor(span(box.width), span(box.height)));
}

function filter() {
  const code = byId('code').value, text = byId('text').value.toLowerCase();
  for (const item of items) {
    item.hidden = !byId(item.dataset.kind).checked || (code !== '' && code !== item.dataset.code) ||
      !item.textContent.toLowerCase().includes(text);
    marks.get(item)?.toggleAttribute('hidden', item.hidden);
  }
  byId('shown').textContent = `${items.filter((item) => !item.hidden).length} of ${items.length} shown`;
}

function addMark(item) {
  const mark = document.createElementNS(svg.namespaceURI, 'path');
  mark.setAttribute('d', `M${item.dataset.at}h0`);
  mark.dataset.kind = item.dataset.kind;
  mark.appendChild(document.createElementNS(svg.namespaceURI, 'title')).textContent = item.dataset.code;
  mark.onclick = () => choose(item);
  svg.querySelector('.marks').prepend(mark); // errors are listed first, and belong on top
  marks.set(item, mark);
}

function pointerAt(event) {
  const frame = svg.getBoundingClientRect();
  return [view.x + (event.clientX - frame.left - frame.width / 2) * view.scale,
          view.y + (event.clientY - frame.top - frame.height / 2) * view.scale];
}

function follow() {
  let held;
  svg.onpointerdown = (event) => { held = pointerAt(event); };
  svg.onpointerup = svg.onpointerleave = () => { held = undefined; };
  svg.onpointermove = (event) => {
    const [x, y] = pointerAt(event);
    if (held) look(view.x + held[0] - x, view.y + held[1] - y, view.scale);
    else byId('cursor').textContent = `${Math.round(x)}, ${Math.round(-y)}`;
  };
  svg.onwheel = (event) => {
    event.preventDefault();
    const [x, y] = pointerAt(event);
    look(view.x, view.y, view.scale * (event.deltaY > 0 ? 1.25 : 0.8));
    const [movedX, movedY] = pointerAt(event);
    look(view.x + x - movedX, view.y + y - movedY, view.scale);
  };
}

function step(event) {
  const shown = items.filter((item) => !item.hidden);
  const move = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
  const next = shown[shown.indexOf(event.target) + move];
  if (!next) return;
  event.preventDefault();
  next.focus();
  choose(next);
}

function showMap() {
  section = sections[byId('map').selectedIndex];
  for (const each of sections) each.hidden = each !== section;
  svg = section.querySelector('svg');
  items = [...section.querySelectorAll('li')];
  for (const item of items) {
    item.onclick = () => choose(item);
    item.onkeydown = step;
    if (item.dataset.at && !marks.has(item)) addMark(item);
  }
  const codes = [...new Set(items.map((item) => item.dataset.code))].sort();
  byId('code').replaceChildren(new Option('Every code', ''), ...codes.map((code) => new Option(code)));
  follow();
  filter();
  fit();
}

byId('map').onchange = showMap;
byId('fit').onclick = fit;
for (const id of ['error', 'warning', 'trick', 'code', 'text']) byId(id).oninput = filter;
window.onresize = () => look(view.x, view.y, view.scale);
byId('map').selectedIndex = Math.max(0, sections.findIndex((each) => each.querySelector('li[data-kind=error]')));
showMap();
