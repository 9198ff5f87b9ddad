// How much floor lies at each height, with a handle between each two bands. Every height has a bar of one width, so that
// one deep pit does not crowd the rest together.
import { button, clamp, h, show } from '../../ui/dom';
import { placeIn } from '../../ui/gestures';
import { figure } from '../../ui/words';

export interface Floor {
  height: number;
  area: number;
}

const MOST_BARS = 400;
const KEY_STEPS: Partial<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

export class Histogram {
  readonly element: HTMLElement;
  private readonly bars = h('div', { class: 'bars' });
  private readonly handles = h('div', { class: 'handles' });
  private readonly ends = h('div', { class: 'ends' });
  private readonly add = button('Add a band', () => this.addBand());
  private readonly remove = button('Remove one', () => this.removeBand(this.picked));
  private floors: Floor[] = [];
  /** Where each band but the last ends, as places among the floors. */
  private lasts: number[] = [];
  private picked = 0;
  private isDragging = false;

  /** `onChange` gets the highest floor of each band. */
  constructor(private readonly onChange: (tops: number[]) => void) {
    const words = h('p', {}, h('b', {}, 'Bands. '), 'Floors between two handles share a layer.');
    this.element = h(
      'section',
      { class: 'histogram', 'aria-label': 'Bands', hidden: true },
      h('div', { class: 'row' }, words, this.add, this.remove),
      h('div', { class: 'chart' }, this.bars, this.handles),
      this.ends,
    );
  }

  show(floors: Floor[], tops: number[]): void {
    if (this.isDragging) return;
    this.floors = floors;
    const places = tops.map((top) => floors.findLastIndex(({ height }) => height <= top));
    this.lasts = [...new Set(places)].filter((place) => place >= 0 && place < floors.length - 1);
    this.element.hidden = floors.length < 2;
    show(
      this.ends,
      h('span', {}, `Lowest floor ${figure(floors[0]?.height ?? 0)}`),
      h('span', {}, `Highest ${figure(floors.at(-1)?.height ?? 0)}`),
    );
    this.draw();
  }

  private heightAt(place: number): number {
    return this.floors[place]?.height ?? 0;
  }

  private commit(lasts: number[]): void {
    this.lasts = lasts;
    this.draw();
    this.onChange([...lasts, this.floors.length - 1].map((place) => this.heightAt(place)));
  }

  private move(band: number, wanted: number): void {
    const place = clamp(wanted, (this.lasts[band - 1] ?? -1) + 1, (this.lasts[band + 1] ?? this.floors.length - 1) - 1);
    if (place !== this.lasts[band]) this.commit(this.lasts.with(band, place));
  }

  // Halves the band that has the most heights.
  private addBand(): void {
    if (this.add.ariaDisabled === 'true') return;
    const edges = [-1, ...this.lasts, this.floors.length - 1];
    const widths = edges.slice(1).map((last, band) => last - (edges[band] ?? 0));
    this.picked = widths.indexOf(Math.max(...widths));
    this.commit(this.lasts.toSpliced(this.picked, 0, (edges[this.picked] ?? 0) + Math.floor(Math.max(...widths) / 2)));
  }

  private removeBand(band: number): void {
    this.commit(this.lasts.toSpliced(Math.min(band, this.lasts.length - 1), 1));
    if (!this.element.contains(document.activeElement) || this.remove.disabled) this.add.focus();
  }

  private draw(): void {
    const each = Math.ceil(this.floors.length / MOST_BARS);
    const areas = Array.from({ length: Math.ceil(this.floors.length / each) }, (_, bar) =>
      this.floors.slice(bar * each, (bar + 1) * each).reduce((sum, { area }) => sum + area, 0),
    );
    const most = Math.max(...areas);
    show(
      this.bars,
      ...areas.map((area, bar) => {
        const band = this.lasts.filter((last) => last < bar * each).length;
        // By the root of the area, or the largest room would flatten every stair.
        const style = `height:${Math.max(100 * Math.sqrt(area / most), 3)}%`;
        return h('i', { class: band % 2 === 0 ? 'even' : 'odd', style, title: `Height ${this.heightAt(bar * each)}` });
      }),
    );

    // The handles stay, for one may have the focus or a finger.
    while (this.handles.children.length > this.lasts.length) this.handles.lastChild?.remove();
    while (this.handles.children.length < this.lasts.length)
      this.handles.append(this.handle(this.handles.children.length));
    this.lasts.forEach((last, band) => {
      const handle = this.handles.children[band] as HTMLElement;
      handle.style.left = `${(100 * (last + 1)) / this.floors.length}%`;
      handle.classList.toggle('picked', band === this.picked);
      handle.ariaValueMin = `${this.heightAt(0)}`;
      handle.ariaValueMax = `${this.heightAt(this.floors.length - 1)}`;
      handle.ariaValueNow = `${this.heightAt(last)}`;
      show(handle, h('span', {}, figure(this.heightAt(last), 1)));
    });
    this.add.ariaDisabled = String(this.lasts.length >= this.floors.length - 1);
    this.remove.disabled = this.lasts.length === 0;
  }

  private handle(band: number): HTMLElement {
    const handle = h('div', {
      class: 'handle',
      role: 'slider',
      tabindex: 0,
      'aria-label': `Highest floor of band ${band + 1}`,
    });
    handle.onfocus = () => {
      this.picked = band;
      for (const other of this.handles.children) other.classList.toggle('picked', other === handle);
    };
    handle.onpointerdown = (event) => {
      handle.setPointerCapture(event.pointerId);
      handle.focus();
      this.isDragging = true;
    };
    handle.onlostpointercapture = () => (this.isDragging = false);
    handle.onpointermove = (event) => {
      const share = placeIn(this.handles, event).x / this.handles.clientWidth;
      if (handle.hasPointerCapture(event.pointerId)) this.move(band, Math.round(share * this.floors.length) - 1);
    };
    handle.onkeydown = (event) => {
      const step = KEY_STEPS[event.key];
      if (step !== undefined) this.move(band, (this.lasts[band] ?? 0) + step);
      else if (event.key === 'Delete' || event.key === 'Backspace') this.removeBand(band);
      else return;
      event.preventDefault();
    };
    return handle;
  }
}
