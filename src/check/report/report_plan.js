// The plan of one map, drawn from the data of plan_data.cpp. A point is [x, y] with y growing downwards, and a stroke is
// a list of points.
'use strict';

function addSvg(parent, tag, className) {
  const element = parent.appendChild(document.createElementNS('http://www.w3.org/2000/svg', tag));
  if (className) element.classList.add(className);
  return element;
}

const pathOf = (strokes) => strokes.map((points) => `M${points.join('L')}${points.length === 1 ? 'h0' : ''}`).join('');

function boxOf(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

class Plan {
  // `frame` holds the data, and gets the drawing.
  constructor(frame) {
    this.level = JSON.parse(frame.textContent);
    this.svg = addSvg(frame, 'svg');
    this.svg.setAttribute('role', 'img');
    this.svg.setAttribute('aria-label', 'Plan');
    this.camera = { x: 0, y: 0, scale: 1 }; // the centre, and map units to a pixel
    this.linesOf = { sidedef: new Map(), sector: new Map() };

    const { lines, sides, things, polyobjects } = this.level;
    const walls = [...polyobjects];
    const steps = [];
    const list = (lists, id) => lists.get(id) ?? lists.set(id, []).get(id);
    lines.forEach(([, , front, back], id) => {
      (front === null || back === null ? walls : steps).push(this.line(id));
      for (const side of [front, back].filter((each) => each !== null)) {
        list(this.linesOf.sidedef, side).push(id);
        list(this.linesOf.sector, sides[side][0]).push(id);
      }
    });
    this.everything = [...walls.flat(), ...steps.flat(), ...things];
    addSvg(this.svg, 'path', 'steps').setAttribute('d', pathOf(steps));
    addSvg(this.svg, 'path', 'walls').setAttribute('d', pathOf(walls));
    addSvg(this.svg, 'path', 'things').setAttribute('d', pathOf(things.map((at) => [at])));
    this.traces = addSvg(this.svg, 'g', 'traces');
    this.outline = addSvg(this.svg, 'path', 'outline');
    this.marks = addSvg(this.svg, 'g', 'marks');
    this.picked = addSvg(this.svg, 'path', 'picked');
    this.wedge = addSvg(this.svg, 'path', 'wedge');
  }

  line(id) {
    return this.level.lines[id].slice(0, 2).map((vertex) => this.level.vertices[vertex]);
  }

  // Of a line, sidedef, sector, thing or vertex; none if the level has no such number.
  strokesOf(item, id) {
    if (item === 'line') return id in this.level.lines ? [this.line(id)] : [];
    if (item in this.linesOf) return (this.linesOf[item].get(id) ?? []).map((line) => this.line(line));
    const at = this.level[item === 'thing' ? 'things' : 'vertices'][id];
    return at ? [[at]] : [];
  }

  get size() {
    const { width, height } = this.svg.getBoundingClientRect();
    return { width: Math.max(width, 1), height: Math.max(height, 1) };
  }

  look(x, y, wanted) {
    const scale = Math.min(Math.max(wanted, 0.002), 500);
    this.camera = { x, y, scale };
    const width = this.size.width * scale, height = this.size.height * scale;
    this.svg.setAttribute('viewBox', `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.drawWedge();
    this.afterLook?.();
  }

  // With at least `least` units across.
  frame(points, least = 64) {
    const { left, top, right, bottom } = boxOf(points);
    const { width, height } = this.size;
    const scale = Math.max(Math.max(right - left, least) / width, Math.max(bottom - top, least) / height);
    this.look((left + right) / 2, (top + bottom) / 2, 1.2 * scale);
  }

  // What is under a point of the window.
  pointAt(clientX, clientY) {
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    const { x, y, scale } = this.camera;
    return [x + (clientX - left - width / 2) * scale, y + (clientY - top - height / 2) * scale];
  }

  // Zooms out by `factor`, and brings what was under one point of the window to another.
  move(from, to, factor) {
    const held = this.pointAt(...from);
    this.look(this.camera.x, this.camera.y, this.camera.scale * factor);
    const now = this.pointAt(...to);
    this.look(this.camera.x + held[0] - now[0], this.camera.y + held[1] - now[1], this.camera.scale);
  }

  // [x, y, degrees], or nothing.
  setEye(eye) {
    this.eye = eye;
    this.drawWedge();
  }

  drawWedge() {
    if (!this.eye) return this.wedge.removeAttribute('d');
    const [x, y, degrees] = this.eye;
    const reach = 36 * this.camera.scale;
    const edge = (turn) => [x + reach * Math.cos(turn * Math.PI / 180), y - reach * Math.sin(turn * Math.PI / 180)];
    return this.wedge.setAttribute('d', pathOf([[edge(degrees - 45), [x, y], edge(degrees + 45)]]));
  }
}
