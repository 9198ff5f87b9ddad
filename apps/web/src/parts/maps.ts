// Every map, with its plan and its count of errors.
import { Failure } from '../library/failure';
import type { Plan } from '../library/outline';
import type { MapInfo } from '../library/types';
import { Choices } from '../project/choices';
import { h, show, svg } from '../ui/dom';
import { Job } from '../ui/job';
import { link } from '../ui/route';
import { counted, figure } from '../ui/words';
import { diagnosticList, type Place } from '../ui/workbench';
import { checkMap, checkOptions } from './check/check-map';

function thumbnail({ area, walls, steps }: Plan, map: string): SVGElement {
  const viewBox = [area.left, -area.top, Math.max(area.right - area.left, 1), Math.max(area.top - area.bottom, 1)].join(
    ' ',
  );
  return svg(
    'svg',
    { viewBox, role: 'img', 'aria-label': `Plan of ${map}` },
    svg(
      'g',
      { transform: 'scale(1 -1)' },
      svg('path', { class: 'steps', d: steps }),
      svg('path', { class: 'walls', d: walls }),
    ),
  );
}

function sizeOf({ bounds, lines = 0, width, height = 0, failure }: MapInfo): string {
  if (failure !== undefined) return failure;
  if (width !== undefined) return `${width} × ${height} tiles`;
  const extent = bounds ? ` · ${figure(bounds.right - bounds.left)} × ${figure(bounds.top - bounds.bottom)} units` : '';
  return counted(lines, 'line') + extent;
}

function card(info: MapInfo, isCurrent: boolean) {
  const picture = h('div', { class: 'thumbnail' });
  const errors = h('a', { class: 'badge', href: link('check', { map: info.map }) }, 'Not checked');
  const name = h('h2', {}, h('b', {}, info.map), ` ${info.title ?? ''}`);
  const element = h(
    'li',
    { class: isCurrent ? 'card current' : 'card' },
    h('a', { href: link('maps', { map: info.map, view: 'plan' }) }, picture, name),
    h('p', {}, sizeOf(info)),
    errors,
  );
  return { info, picture, errors, element };
}

// One map's failure does not stop the others.
async function orFailure<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value | Failure> {
  const outcome = await promise.catch((thrown: unknown) => Failure.from(thrown));
  signal.throwIfAborted();
  if (outcome instanceof Failure && outcome.code === '') throw outcome;
  return outcome;
}

export function mapsPart({ project, map, until }: Place): HTMLElement {
  const cards = project.maps.map((info) => card(info, info.map === map && project.maps.length > 1));
  const readable = cards.filter(({ info }) => info.failure === undefined);
  const job = new Job(until);
  job.run('Drawing the plans', async ({ signal, report }) => {
    for (const [index, { info, picture }] of readable.entries()) {
      report?.(index / readable.length);
      const plan = await orFailure(project.plan({ signal }, info.map, project.background), signal);
      show(picture, plan instanceof Failure ? plan.message : thumbnail(plan, info.map));
    }
    for (const [index, { info, errors }] of readable.entries()) {
      const task = {
        signal,
        report: (fraction: number, doing?: string) =>
          report?.(doing ? fraction : (index + fraction) / readable.length, doing ?? 'Checking the maps'),
      };
      const { values } = new Choices(project, info.map, checkOptions(project));
      const checked = await orFailure(checkMap(project, info.map, values, task, project.background), signal);
      const count =
        checked instanceof Failure ? NaN : checked.report.results.filter((one) => one.kind === 'error').length;
      errors.className = count === 0 ? 'badge repair' : 'badge error';
      errors.textContent = count === 0 ? 'No errors' : count > 0 ? counted(count, 'error') : 'Cannot be checked';
      if (checked instanceof Failure) errors.title = checked.message;
      errors.ariaLabel = `${errors.textContent} in ${info.map}`;
    }
  });
  const about = `${counted(cards.length, 'map')} in ${project.selection.input}. Choose one for its plans and heat maps.`;
  return h(
    'div',
    { class: 'gallery' },
    h('header', {}, h('h1', { tabindex: -1 }, 'Maps'), h('p', { class: 'about' }, about)),
    diagnosticList(project.info.diagnostics),
    h('ul', { class: 'cards' }, ...cards.map(({ element }) => element)),
    job.element,
  );
}
