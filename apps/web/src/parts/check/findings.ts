// One map's findings, on its plan.
import type { Task } from '../../library/library';
import { boxAround } from '../../library/outline';
import type { Finding, Point, Viewpoint } from '../../library/types';
import { button, h, save, show, urlOf } from '../../ui/dom';
import { distance } from '../../ui/gestures';
import { Job } from '../../ui/job';
import type { Pen } from '../../ui/pen';
import { PlanView } from '../../ui/plan-view';
import { amendRoute, link } from '../../ui/route';
import { Workbench, type Place } from '../../ui/workbench';
import { checkOptions, checkMap } from './check-map';
import { FindingList } from './finding-list';

const isPlaced = (finding: Finding): finding is Finding & Point => finding.x !== undefined;

/** The errors last, so that they lie on top. */
export function drawFindings(pen: Pen, findings: Finding[]): void {
  for (const kind of ['trick', 'warning', 'error', 'repair'] as const) {
    pen.dots(findings.filter((one) => one.kind === kind).filter(isPlaced), kind, kind === 'error' ? 5.5 : 4);
  }
}

export function findingsView(place: Place, views: HTMLElement): HTMLElement {
  const { project, map, parameters, until } = place;
  const bench = new Workbench(place, 'Check', 'What is wrong, what a player will see, and how to mend it.', views);
  const plan = new PlanView(`Findings on the plan of ${map}`, until);
  const form = bench.options({ ...checkOptions(project), onChange: check });
  const viewing = new Job(until);
  const reporting = new Job(until);
  let findings: Finding[] = [];
  let opened: { finding: Finding; marks?: Path2D; view?: Viewpoint } | undefined;

  const filter = {
    hidden: parameters.hide?.split(',') ?? [],
    code: parameters.code ?? '',
    words: parameters.find ?? '',
  };
  const list = new FindingList(
    filter,
    (finding) => open(finding, false),
    () => {
      amendRoute({
        hide: filter.hidden.join(',') || undefined,
        code: filter.code || undefined,
        find: filter.words || undefined,
      });
      plan.redraw();
    },
  );

  async function illustrate(own: NonNullable<typeof opened>, task: Task) {
    const { finding } = own;
    const { path, box } = await project.library.call(task, 'marks', project.source(map), finding);
    own.marks = new Path2D(path);
    const points = [finding, finding.view].flatMap((at) => (at?.x === undefined ? [] : [at.x, at.y ?? 0]));
    const corners = [...points, ...(box ? [box.left, box.bottom, box.right, box.top] : [])];
    if (corners.length > 0) plan.frame(boxAround(corners), 1024);
    else plan.frame();
    if (points.length === 0) return;

    const { input, options } = project.invocation('check', { nodes: form.values.nodes });
    const view = (own.view = await project.library.call(task, 'findingView', input, options, finding));
    // Only the check's own view is one that a player gets.
    const from = finding.view
      ? 'From the wedge on the plan.'
      : 'From the wedge on the plan, where a player may never stand.';
    const magenta = `Magenta is where nothing is drawn${finding.view ? ': the game shows a hall of mirrors' : ''}.`;
    const caption = view.has_undrawn_pixels ? `${from} ${magenta}` : from;
    const picture = h('img', {
      src: urlOf(view.picture, task.signal),
      width: 320,
      height: 200,
      alt: 'The view of the finding',
    });
    const walk = h(
      'a',
      { class: 'button', href: link('walk', { at: `${view.x},${view.y},${view.degrees}` }) },
      'Go there in Walk',
    );
    show(list.detail, h('figure', {}, picture, h('figcaption', { class: 'help' }, caption)), walk);
    list.detail.scrollIntoView({ block: 'nearest' });
    plan.redraw();
  }

  function open(finding: Finding | undefined, takesFocus: boolean) {
    const own = (opened = finding && { finding });
    amendRoute({ finding: finding && `${findings.indexOf(finding) + 1}` });
    show(list.detail, viewing.element);
    list.setOpen(finding, takesFocus);
    if (own) {
      viewing.run('Drawing the view', (task) => illustrate(own, task));
      return;
    }
    viewing.clear();
    plan.frame();
  }

  function check() {
    reporting.clear();
    bench.run('Checking', async (task) => {
      plan.show(await project.plan(task, map));
      const ran = await checkMap(project, map, form.values, task);
      findings = ran.report.results;
      list.show(findings);
      bench.offer(ran);
      open(findings[Number(parameters.finding) - 1], false);
      parameters.finding = undefined;
    });
  }

  function saveReport() {
    const invocation = project.invocation('check', {
      map,
      ...form.values,
      report: project.outputName(`${map}-report.html`),
    });
    reporting.run('Writing the report', async (task) => {
      const ran = await project.run(task, invocation);
      bench.showCommand(ran.invocation);
      if (ran.file) save(ran.file);
    });
  }

  plan.draw = (pen) => {
    if (opened?.marks) pen.stroke(opened.marks, 'accent', 3.5);
    drawFindings(pen, list.passing);
    if (opened?.view) pen.wedge(opened.view, 'text');
    if (opened && isPlaced(opened.finding)) pen.badge(opened.finding, '!', opened.finding.kind);
  };
  plan.onTap = (at, reach) => {
    const near = list.passing.filter(isPlaced).filter((one) => distance(one, at) < reach);
    const [nearest] = near.sort((one, other) => distance(one, at) - distance(other, at));
    if (nearest) open(nearest, true);
  };
  bench.stage.append(plan.element);
  bench.summary.append(list.element);
  bench.panel.prepend(button('Download a report', saveReport), reporting.element);
  check();
  return bench.element;
}
