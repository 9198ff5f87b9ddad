// The list of findings, its filters, the route's controls and the address.
'use strict';
const byId = (id) => document.getElementById(id);
const KINDS = ['error', 'warning', 'trick'];
const tools = byId('tools');
const hasRoomForViews = matchMedia('(min-width: 1000px)'); // as in report.css
const numbersIn = (text, separator) => text?.split(separator).map(Number);

// A file may hold a map twice, and several files the same one.
const maps = [];
for (const section of document.querySelectorAll('section')) {
  const { file, map: name } = section.dataset;
  maps.push({ section, file, name, copy: 1 + maps.filter((other) => other.file === file && other.name === name).length });
}
const hasSeveralFiles = maps.some((each) => each.file !== maps[0].file);

let map; // the one that is shown
let chosen; // its finding, if any
let wantsRoute = false; // in place of the findings, on each map that has one
let framing = () => {}; // what the plan shows until the user moves it; then null

// The address

function remember() {
  const { x, y, scale } = map.plan?.camera ?? {};
  address.write({
    file: hasSeveralFiles ? map.file : '',
    map: map.name,
    copy: map.copy > 1 ? map.copy : '',
    hide: KINDS.filter((kind) => !byId(kind).checked).join('_'),
    code: byId('code').value,
    text: byId('text').value,
    finding: chosen && map.findings.indexOf(chosen) + 1,
    route: showsRoute() ? 1 : '',
    step: map.route?.chosen && map.route.steps.indexOf(map.route.chosen) + 1,
    at: framing ? '' : [x.toFixed(1), (-y).toFixed(1), scale.toPrecision(4)].join('_'),
  });
}

function showAddress(values) {
  const named = maps.find((each) => each.name === values.get('map') && each.copy === Number(values.get('copy') ?? 1) &&
    each.file === (values.get('file') ?? each.file));
  const firstWith = (selector) => maps.find((each) => each.section.querySelector(selector));
  for (const kind of KINDS) byId(kind).checked = !values.get('hide')?.split('_').includes(kind);
  byId('text').value = values.get('text') ?? '';
  wantsRoute = values.has('route');
  showMap(named ?? firstWith('li[data-kind=error]') ?? firstWith('li') ?? maps[0], values.get('code') ?? '');
  const finding = named?.findings[values.get('finding') - 1];
  if (finding && !finding.item.hidden && !showsRoute()) choose(finding);
  if (named && showsRoute()) chooseStep(map.route.steps[values.get('step') - 1]);
  const [x, y, scale] = numbersIn(values.get('at'), '_') ?? [];
  if (named?.plan && [x, y, scale].every(Number.isFinite)) {
    framing = null;
    map.plan.look(x, -y, scale);
  }
}

// The plan

function frameBy(points, least) {
  framing = () => map.plan?.frame(points, least);
  framing();
}
const framePlayArea = () => frameBy(map.plan?.level.area);

let settling;
function afterMove() {
  framing = null;
  clearTimeout(settling);
  settling = setTimeout(remember, 150);
}

function zoom(factor) {
  if (!map.plan) return;
  const { x, y, scale } = map.plan.camera;
  map.plan.look(x, y, scale * factor);
  framing = null;
}

// Without its sectors, which may be vast and be shared by many findings.
function ownStrokes({ at, lists, item }) {
  const strokes = lists.filter((list) => list.item !== 'sector')
    .flatMap((list) => list.ids.flatMap((id) => map.plan.strokesOf(list.item, id)));
  const half = item.dataset.cell / 2;
  if (at && half) strokes.push([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]].map(([x, y]) => [at[0] + x * half, at[1] + y * half]));
  return strokes;
}

function addMarks(finding) {
  const add = (layer, strokes) => {
    const mark = addSvg(layer, 'path');
    mark.setAttribute('d', pathOf(strokes));
    mark.dataset.kind = finding.kind;
    addSvg(mark, 'title').textContent = finding.code;
    layer.prepend(mark); // errors are listed first, and belong on top
    finding.elements.push(mark);
  };
  const strokes = ownStrokes(finding);
  if (strokes.length > 0) add(map.plan.traces, strokes);
  if (finding.at) add(map.plan.marks, [[finding.at]]);
}

// The mark that was hit, or else the nearest that a finger could have meant.
function chooseByTap({ clientX, clientY, pointerType }, target) {
  const [x, y] = map.plan.pointAt(clientX, clientY);
  if (showsRoute()) return act(() => chooseStep(map.route.stepNear([x, y], pointerType === 'touch' ? 24 : 14)));
  const distance = ({ at }) => (at ? Math.hypot(at[0] - x, at[1] - y) / map.plan.camera.scale : Infinity);
  const near = shownFindings().filter((each) => distance(each) < (pointerType === 'touch' ? 24 : 8));
  const finding = near.sort((one, other) => distance(one) - distance(other))[0] ??
    shownFindings().find((each) => each.elements.includes(target));
  return finding && act(() => choose(finding));
}

// The list

const shownFindings = () => map.findings.filter((finding) => !finding.item.hidden);

function readFinding(item) {
  const { kind, code, at, view, figure } = item.dataset;
  const lists = [...item.querySelectorAll('details[data-item]')].map((details) => (
    { details, item: details.dataset.item, ids: numbersIn(details.lastChild.textContent, ' ') }));
  const words = [...item.querySelectorAll('h2, p, summary')].map((part) => part.textContent).join(' ').toLowerCase();
  return { item, kind, code, figure, lists, words, at: numbersIn(at, ','), view: numbersIn(view, ','), elements: [item] };
}

// The numbers become buttons only now, since a page may have a hundred thousand.
function openList(list) {
  list.details.open = true;
  if (list.buttons) return;
  list.buttons = list.ids.map((id) => Object.assign(document.createElement('button'), { textContent: id }));
  list.details.lastChild.replaceChildren();
  for (const button of list.buttons) list.details.lastChild.append(button, ' ');
}

const figureOf = (finding) => map.section.querySelector('template')?.content.children[finding.figure];

function addThumbnail(finding) {
  const image = figureOf(finding)?.querySelector('img');
  if (!image) return;
  const button = Object.assign(document.createElement('button'), { title: finding.item.querySelector('h2').textContent });
  button.append(Object.assign(image.cloneNode(), { loading: 'lazy' }));
  button.dataset.kind = finding.kind;
  button.onclick = () => act(() => choose(finding));
  map.section.querySelector('aside').append(button);
  finding.elements.push(button);
}

function showFigure() {
  map.section.querySelector('figure')?.remove();
  const figure = chosen && figureOf(chosen)?.cloneNode(true);
  if (!figure) return;
  const aside = map.section.querySelector('aside');
  if (hasRoomForViews.matches) aside.prepend(figure);
  else chosen.item.append(figure);
  aside.scrollTop = 0;
}

function chooseNone() {
  for (const element of chosen?.elements ?? []) element.classList.remove('chosen');
  chosen = undefined;
  map.route?.choose(undefined);
  showFigure();
  for (const path of [map.plan?.outline, map.plan?.picked]) path?.removeAttribute('d');
  map.plan?.setEye(undefined);
}

function choose(finding) {
  chooseNone();
  chosen = finding;
  for (const element of finding.elements) element.classList.add('chosen');
  showFigure();
  finding.item.scrollIntoView({ block: 'nearest' });
  const { plan } = map;
  if (!plan) return;
  const own = ownStrokes(finding);
  const sectors = finding.lists.find((list) => list.item === 'sector')?.ids ?? [];
  const outline = own.length > 0 ? own : sectors.flatMap((id) => plan.strokesOf('sector', id));
  plan.outline.setAttribute('d', pathOf(outline));
  plan.outline.dataset.kind = finding.kind;
  plan.setEye(finding.view);
  const points = [finding.at, finding.view, ...outline.flat()].filter(Boolean);
  if (points.length > 0) frameBy(points, 512);
  else framePlayArea();
}

function pick(list, id) {
  const strokes = map.plan?.strokesOf(list.item, id) ?? [];
  if (strokes.length === 0) return;
  map.plan.picked.setAttribute('d', pathOf(strokes));
  frameBy(strokes.flat(), 512);
}

function clickFinding(finding, target) {
  if (target.closest('figure')) return; // its command is there to be selected
  const list = finding.lists.find((each) => each.details.contains(target));
  if (finding !== chosen || !list) choose(finding);
  if (list && target.matches('button')) pick(list, Number(target.textContent));
}

// "line 12" finds the findings that list that line, and "12" those that list anything of that number.
function search(finding, text) {
  const [, noun, id] = /^(?:(line|side|sector|thing|vert)(?:def|ex|ice)?s? *#?)?(\d+)$/.exec(text) ?? [];
  let isListed = false;
  for (const list of finding.lists) {
    list.found?.classList.remove('found');
    const index = list.item.startsWith(noun ?? '') ? list.ids.indexOf(Number(id)) : -1;
    if (index < 0) continue;
    isListed = true;
    openList(list);
    list.found = list.buttons[index];
    list.found.classList.add('found');
  }
  const names = finding.item.querySelector('.names');
  if (text !== '' && names?.lastChild.textContent.toLowerCase().includes(text)) {
    isListed = true;
    names.open = true;
  }
  return isListed || (noun ? new RegExp(`${text}\\b`).test(finding.words) : finding.words.includes(text));
}

function filter() {
  const code = byId('code').value, text = byId('text').value.trim().toLowerCase();
  for (const finding of map.findings) {
    const isShown = byId(finding.kind).checked && (code === '' || code === finding.code) && search(finding, text);
    for (const element of finding.elements) element.toggleAttribute('hidden', !isShown);
  }
  for (const found of map.section.querySelectorAll('.found')) found.parentNode.scrollTop = found.offsetTop - 24;
  if (chosen?.item.hidden) chooseNone();
  const count = shownFindings().length;
  map.section.classList.toggle('filtered-out', count === 0 && map.findings.length > 0);
  byId('shown').textContent = `${count} of ${map.findings.length} shown`;
}

function step(move) {
  const shown = showsRoute() ? map.route.steps : shownFindings();
  const from = shown.indexOf(showsRoute() ? map.route.chosen : chosen);
  const next = from < 0 ? shown.at(move > 0 ? 0 : -1) : shown[from + move];
  if (!next) return;
  (next.item ?? next.button).focus({ preventScroll: true });
  (showsRoute() ? chooseStep : choose)(next);
}

// The route

const routePanel = () => map.section.querySelector('.route');
const showsRoute = () => wantsRoute && routePanel() !== null;

function chooseStep(next) {
  if (!next) return;
  map.route.choose(next);
  next.button.scrollIntoView({ block: 'nearest' });
  frameBy([next.at, ...next.strokes.flat()], 1024);
}

function showRoute() {
  const panel = routePanel();
  byId('verdict').hidden = !panel;
  byId('verdict').lastChild.textContent = panel?.dataset.verdict ?? '';
  byId('verdict').lastChild.style.color = panel?.dataset.colour ?? '';
  byId('route').setAttribute('aria-pressed', showsRoute());
  document.body.classList.toggle('routed', showsRoute());
  if (!showsRoute() || map.route) return;
  const route = new RouteLayer(map.plan, panel);
  map.route = route;
  map.plan.afterLook = () => route.layOut();
  for (const each of route.steps) each.button.onclick = () => act(() => chooseStep(each));
}

// The maps

function prepareMap() {
  map.findings = [...map.section.querySelectorAll('li')].map(readFinding);
  for (const finding of map.findings) {
    addThumbnail(finding);
    finding.item.onclick = ({ target }) => act(() => clickFinding(finding, target));
    for (const list of finding.lists) list.details.ontoggle = () => { if (list.details.open) openList(list); };
  }
  const frame = map.section.querySelector('.frame');
  if (!frame) return;
  const plan = new Plan(frame);
  map.plan = plan;
  map.findings.forEach(addMarks);
  const hovered = ([x, y]) => { byId('cursor').textContent = `${Math.round(x)}, ${Math.round(-y)}`; };
  followGestures(plan, { moved: afterMove, tapped: chooseByTap, hovered });
  new ResizeObserver(() => {
    if (plan === map.plan) (framing ?? (() => zoom(1)))();
  }).observe(frame);
}

function showMap(next, code) {
  if (map) chooseNone();
  map = next;
  byId('map').selectedIndex = maps.indexOf(map);
  for (const each of maps) each.section.hidden = each !== map;
  if (!map.findings) prepareMap();
  tools.hidden = !map.plan;
  map.section.querySelector('.frame')?.append(tools);
  const codes = [...new Set([code, ...map.findings.map((finding) => finding.code)])].filter(Boolean).sort();
  byId('code').replaceChildren(new Option('Every code', ''), ...codes.map((each) => new Option(each, each)));
  byId('code').value = code;
  filter();
  showRoute();
  framePlayArea();
}

// The controls

function act(action) {
  action();
  remember();
}

document.onkeydown = (event) => {
  const { key, target } = event;
  const focused = map.findings.find((finding) => finding.item === target);
  const upAndDown = { ArrowDown: () => step(1), ArrowUp: () => step(-1) };
  const others = { ArrowRight: () => step(1), ArrowLeft: () => step(-1), Enter: focused && (() => choose(focused)),
    '+': () => zoom(1 / 1.5), '=': () => zoom(1 / 1.5), '-': () => zoom(1.5), 0: framePlayArea };
  const action = upAndDown[key] ?? (target === byId('text') ? undefined : others[key]);
  if (!action || target.matches?.('select') || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  act(action);
};

byId('map').onchange = () => act(() => showMap(maps[byId('map').selectedIndex], byId('code').value));
for (const id of [...KINDS, 'code', 'text']) byId(id).oninput = () => act(filter);
byId('route').onclick = () => act(() => {
  wantsRoute = !wantsRoute;
  chooseNone();
  showRoute();
  framePlayArea();
});
byId('in').onclick = () => act(() => zoom(1 / 1.5));
byId('out').onclick = () => act(() => zoom(1.5));
byId('fit').onclick = () => act(framePlayArea);
byId('all').onclick = () => act(() => {
  frameBy([...map.plan.everything, ...map.findings.map((finding) => finding.at).filter(Boolean)]);
  framing = null; // so that the address keeps it
});
hasRoomForViews.onchange = showFigure;
address.follow(showAddress);
