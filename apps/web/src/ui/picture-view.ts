// A picture that pans and zooms.
import { clamp, h, onResize } from './dom';
import { followGestures } from './gestures';

const MOST_ZOOM = 16;

export class PictureView {
  readonly element: HTMLElement;
  private readonly window = h('div', { class: 'picture' });
  private image?: HTMLImageElement;
  /** From the size that fits, and from the middle. */
  private view = { zoom: 1, x: 0, y: 0 };

  constructor(label: string, until: AbortSignal) {
    const buttons = followGestures(this.window, label, {
      drag: (by) => this.place({ ...this.view, x: this.view.x + by.x, y: this.view.y + by.y }),
      zoom: (factor, about) => {
        const zoom = clamp(this.view.zoom * factor, 1, MOST_ZOOM);
        const share = zoom / this.view.zoom;
        const [x, y] = [about.x - this.window.clientWidth / 2, about.y - this.window.clientHeight / 2];
        this.place({ zoom, x: x + (this.view.x - x) * share, y: y + (this.view.y - y) * share });
      },
      reset: () => this.place({ zoom: 1, x: 0, y: 0 }),
    });
    this.element = h('div', { class: 'fills' }, this.window, buttons);
    onResize(this.window, until, () => this.place(this.view));
  }

  async show(url: string, alt: string, signal: AbortSignal): Promise<void> {
    const image = h('img', { src: url, alt, draggable: 'false' });
    await image.decode();
    signal.throwIfAborted();
    this.image = image;
    this.place(this.view);
    this.window.replaceChildren(image);
  }

  // By its size and not by a transform, so that an SVG is drawn sharp at every zoom.
  private place({ zoom, x, y }: PictureView['view']): void {
    if (!this.image) return;
    const { clientWidth, clientHeight } = this.window;
    const { naturalWidth, naturalHeight, style } = this.image;
    const scale = zoom * Math.min(clientWidth / naturalWidth, clientHeight / naturalHeight);
    const [width, height] = [scale * naturalWidth, scale * naturalHeight];
    const [spareX, spareY] = [Math.max(width - clientWidth, 0) / 2, Math.max(height - clientHeight, 0) / 2];
    this.view = { zoom, x: clamp(x, -spareX, spareX), y: clamp(y, -spareY, spareY) };
    Object.assign(style, {
      width: `${width}px`,
      height: `${height}px`,
      left: `${(clientWidth - width) / 2 + this.view.x}px`,
      top: `${(clientHeight - height) / 2 + this.view.y}px`,
    });
  }
}
