// A map's route on its Plan, drawn from the panel of route_panel.cpp.
'use strict';

const BADGE_RADIUS = 14; // in pixels, as are the shapes
const BADGE_SHAPES = {
  circle: 'M-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0',
  square: 'M-10-10H10V10H-10z',
  diamond: 'M0-14L14 0L0 14L-14 0z',
  octagon: 'M-5-12H5L12-5V5L5 12H-5L-12 5V-5z',
};

// For each anchor, the nearest place at which its badge covers no earlier one; nothing if there is none nearby.
function spreadBadges(anchors) {
  const across = 2 * BADGE_RADIUS - 2;
  const cells = new Map();
  const cellOf = ([x, y], right = 0, down = 0) => `${Math.floor(x / across) + right} ${Math.floor(y / across) + down}`;
  const isFree = (at) => [-1, 0, 1].every((right) => [-1, 0, 1].every((down) =>
    (cells.get(cellOf(at, right, down)) ?? []).every(([x, y]) => Math.hypot(x - at[0], y - at[1]) >= across)));
  const offsets = [[0, 0], ...[2, 3, 4, 5].flatMap((ring) => Array.from({ length: 6 * ring }, (_, index) => {
    const turn = Math.PI * index / (3 * ring);
    return [ring * BADGE_RADIUS * Math.cos(turn), ring * BADGE_RADIUS * Math.sin(turn)];
  }))];
  return anchors.map(([x, y]) => {
    const place = offsets.map(([right, down]) => [x + right, y + down]).find(isFree);
    if (place) cells.set(cellOf(place), [...cells.get(cellOf(place)) ?? [], place]);
    return place;
  });
}

class RouteLayer {
  constructor(plan, panel) {
    this.plan = plan;
    const areas = addSvg(plan.svg, 'g', 'areas');
    plan.svg.prepend(areas);
    for (const swatch of panel.querySelectorAll('[data-area]')) {
      const area = addSvg(areas, 'path');
      area.setAttribute('d', swatch.dataset.area);
      area.style.fill = swatch.style.backgroundColor;
      addSvg(area, 'title').textContent = swatch.title;
    }
    this.layer = addSvg(plan.svg, 'g', 'badges');
    const [used, blocking] = ['used', 'blocking'].map((name) => addSvg(this.layer, 'path', name));
    this.leaders = addSvg(this.layer, 'path', 'leaders');
    const dots = addSvg(this.layer, 'path', 'dots');
    this.steps = [...panel.querySelectorAll('button')].map((button) => this.addStep(button));
    const strokesOf = (steps) => pathOf(steps.flatMap((step) => step.strokes));
    used.setAttribute('d', strokesOf(this.steps));
    blocking.setAttribute('d', strokesOf(this.steps.filter((step) => step.badge.matches('.octagon'))));
    dots.setAttribute('d', pathOf(this.steps.map((step) => [step.at])));
  }

  addStep(button) {
    const { className, style, textContent } = button.firstChild;
    const badge = addSvg(this.layer, 'g', className);
    badge.style.cssText = style.cssText;
    addSvg(badge, 'path').setAttribute('d', BADGE_SHAPES[className]);
    addSvg(badge, 'text').textContent = textContent;
    addSvg(badge, 'title').textContent = button.lastChild.textContent;
    const strokes = button.dataset.lines?.split(' ').map((id) => this.plan.line(id)) ?? [];
    return { button, badge, strokes, at: button.dataset.at.split(',').map(Number), isPlain: className === 'circle' };
  }

  // Badges keep their size in pixels, so each zoom needs other places. Where not all fit, the plain ones give way.
  layOut() {
    const { scale } = this.plan.camera;
    if (scale === this.scale) return;
    this.scale = scale;
    const weight = (step) => (step === this.chosen ? 2 : Number(!step.isPlain));
    const steps = [...this.steps].sort((one, other) => weight(other) - weight(one));
    const places = spreadBadges(steps.map(({ at }) => at.map((part) => part / scale)));
    steps.forEach((step, index) => {
      step.centre = places[index]?.map((part) => part * scale);
      step.badge.toggleAttribute('hidden', !step.centre);
      if (step.centre) step.badge.setAttribute('transform', `translate(${step.centre}) scale(${scale})`);
    });
    this.leaders.setAttribute('d', pathOf(steps.filter((step) => step.centre).map((step) => [step.at, step.centre])));
  }

  // A step, or nothing.
  choose(step) {
    this.chosen = step;
    this.scale = undefined;
    for (const each of this.steps) {
      for (const element of [each.button, each.badge]) element.classList.toggle('chosen', each === step);
    }
    this.layOut();
  }

  // The one whose badge is nearest to a point of the map, within so many pixels.
  stepNear([x, y], pixels) {
    const distance = ({ centre }) => (centre ? Math.hypot(centre[0] - x, centre[1] - y) / this.scale : Infinity);
    return this.steps.filter((step) => distance(step) < pixels).sort((one, other) => distance(one) - distance(other))[0];
  }
}
