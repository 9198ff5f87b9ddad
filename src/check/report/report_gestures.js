// Moves a Plan by the mouse, a trackpad or fingers.
'use strict';

// The wheel's distance decides: a notch of 100 pixels zooms by a quarter. A trackpad's pinch comes as a wheel with Ctrl
// and far smaller distances.
function wheelFactor({ deltaMode, deltaY, ctrlKey }) {
  const pixels = deltaY * [1, 33, 300][deltaMode] * (ctrlKey ? 4 : 1);
  return 1.25 ** (Math.min(Math.max(pixels, -300), 300) / 100);
}

// Calls `moved()` after a pan or zoom, `tapped(event, target)` after a click that is no drag, and `hovered(point)`.
function followGestures(plan, { moved, tapped, hovered }) {
  const { svg } = plan;
  const pointers = new Map();
  let tap; // the pointerdown, until it turns out to be a drag or a pinch

  const grip = () => {
    const [first, second = first] = pointers.values();
    return { centre: [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2],
      spread: Math.max(Math.hypot(first[0] - second[0], first[1] - second[1]), 1) };
  };

  svg.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    tap = pointers.size === 0 ? { x: event.clientX, y: event.clientY, target: event.target } : undefined;
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
    svg.setPointerCapture(event.pointerId);
  });

  svg.addEventListener('pointermove', (event) => {
    const at = [event.clientX, event.clientY];
    if (!pointers.has(event.pointerId)) return hovered(plan.pointAt(...at));
    if (tap && Math.hypot(at[0] - tap.x, at[1] - tap.y) < 6) return undefined;
    tap = undefined;
    const before = grip();
    pointers.set(event.pointerId, at);
    const after = grip();
    plan.move(before.centre, after.centre, before.spread / after.spread);
    return moved();
  });

  svg.addEventListener('pointerup', (event) => {
    if (pointers.delete(event.pointerId) && tap) tapped(event, tap.target);
  });
  svg.addEventListener('pointercancel', (event) => pointers.delete(event.pointerId));

  svg.addEventListener('wheel', (event) => {
    event.preventDefault();
    const at = [event.clientX, event.clientY];
    plan.move(at, at, wheelFactor(event));
    moved();
  }, { passive: false });
}
