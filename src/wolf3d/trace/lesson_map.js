// The map, with its grid and axes. Markup is made of numbers alone; words go through textContent.
'use strict';
const stroke = (path, ink, width, more = '') => `<path d="${path}" fill="none" stroke="${ink}" stroke-width="${width}" ${more}/>`;
const fill = (path, ink, opacity = 1) => `<path d="${path}" fill="${ink}" opacity="${opacity}"/>`;
const label = (x, y, size, ink, text) => `<text x="${x}" y="${y}" font-size="${size}" fill="${ink}">${text}</text>`;
const boxPath = ([left, top, right, bottom]) => `M${left} ${top}H${right}V${bottom}H${left}z`;
const cellPath = ([x, y]) => `M${2 * x} ${2 * y}h2v2h-2z`;
const cellsOf = (grid, letter) => [...grid].map((at, cell) => (at === letter ? cellPath([cell % 64, cell >> 6]) : '')).join('');
const pointOn = (seg, along, out = 0) => {
  const across = seg[1] + (facesHigh(seg) ? out : -out);
  return runsNorthSouth(seg) ? `${across} ${along}` : `${along} ${across}`;
};
const segPath = (seg) => `M${pointOn(seg, seg[2])}L${pointOn(seg, seg[3])}`;
// Half an arrowhead, on the side from which the seg is seen.
const barbPath = (seg) => {
  const middle = (seg[2] + seg[3]) / 2;
  const forwards = seg[0] === 1 || seg[0] === 2 ? 0.35 : -0.35;
  return `M${pointOn(seg, middle + forwards)}L${pointOn(seg, middle - forwards, 0.5)}L${pointOn(seg, middle - forwards)}z`;
};
const drawSegs = (list, ink) => stroke(list.map(segPath).join(''), ink, 2) + fill(list.map(barbPath).join(''), ink);
const segsOf = (index) => parts[index].segs.map((id) => segs[id]);
const traced = segsOf(0);
const drawTraced = (list) => SEG_INKS.map((ink, kind) => drawSegs(list.filter((seg) => seg[4] === kind), ink)).join('');
const drawGrid = (grid) => fill(cellsOf(grid, '.'), INK.floor) + fill(cellsOf(grid, '#'), INK.wall) + fill(cellsOf(grid, 'D'), INK.door);
const floor = fill(cellsOf(level.moved, '.') + cellsOf(level.moved, 'D'), INK.floor);
const backdrop = floor + stroke(traced.map(segPath).join(''), INK.faint, 1);
const partitionPath = ({ vertical, plane, box }) => (vertical ? `M${plane} ${box[1]}V${box[3]}` : `M${box[0]} ${plane}H${box[2]}`);

function drawSides(part) {
  const side = (index, ink) => fill(boxPath(parts[index].box), ink, 0.13) + drawSegs(segsOf(index), ink);
  return side(part.front, INK.front) + side(part.back, INK.back) + stroke(partitionPath(part), INK.line, 2, 'stroke-dasharray="7 5"');
}
const drawLeaf = (index) => fill(boxPath(parts[index].box), INK.leaf, 0.25) + drawSegs(segsOf(index), INK.leaf);

// A frame is the [x, y, width, height] that the map must show.
function frameRound([left, top, right, bottom]) {
  const margin = Math.max(2, (14 - Math.max(right - left, bottom - top)) / 2) + 1;
  return [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin];
}
const wholeFrame = frameRound(parts[0].box);

// It has the whole frame's shape, so it is at least twice as close in a window of any shape.
function closeFrame({ x, y }) {
  const LONGEST = 34;
  const [, , width, height] = wholeFrame;
  const share = Math.min(0.5, LONGEST / Math.max(width, height));
  return [x - share * width / 2, y - share * height / 2, share * width, share * height];
}

// In pixels, on a sheet over the map, so that the numbers keep their size at any scale.
function showAxes() {
  const NUMBER_ROOM = 28;
  const sheet = byId('axes').getBoundingClientRect();
  const map = byId('map').getBoundingClientRect();
  if (map.width === 0) return;
  const { a: scale, e, f } = byId('map').getScreenCTM();
  const [left, top] = [map.x - sheet.x, map.y - sheet.y];
  const every = [1, 2, 5, 10].find((tiles) => 2 * tiles * scale >= NUMBER_ROOM) ?? 20;
  const axis = (name, origin, start, end, lineAt, placeAt) => {
    const lines = Array.from({ length: 65 }, (_, tile) => ({ tile, at: origin + 2 * tile * scale })).filter(({ at }) => at >= start && at <= end);
    const numbered = lines.filter(({ tile }) => tile % every === 0);
    const grid = (list) => stroke(list.map(({ at }) => lineAt(at)).join(''), '#fff', 1, 'class="grid"');
    // The axis's letter stands at its start.
    const numbers = numbered.filter(({ at }) => at > start + 18 && at < end - 8).map(({ tile, at }) => label(...placeAt(at), 12, INK.axis, tile));
    return `<g id="${name}-axis">${grid(lines)}${grid(numbered)}${label(...placeAt(start + 3), 13, INK.line, name)}${numbers.join('')}</g>`;
  };
  const [west, north, side] = [e - sheet.x, f - sheet.y, 128 * scale];
  byId('axes').innerHTML = stroke(`M${left} ${sheet.height}V${top}H${sheet.width}`, INK.faint, 1) +
    axis('x', west, left, sheet.width, (x) => `M${x} ${Math.max(top, north)}V${Math.max(top, north + side)}`, (x) => [x, top / 2]) +
    axis('y', north, top, sheet.height, (y) => `M${Math.max(left, west)} ${y}H${Math.max(left, west + side)}`, (y) => [left / 2, y]);
}
new ResizeObserver(showAxes).observe(byId('plan'));

function showMap(markup, legend, frame = wholeFrame) {
  byId('map').setAttribute('viewBox', frame.join(' '));
  byId('map').innerHTML = markup;
  byId('legend').innerHTML = Object.entries(legend).map(([name, ink]) => `<span><i style="background:${ink}"></i>${name}</span>`).join('');
  showAxes();
}
