// The Worker that runs the viewer's core, and draws it with WebGL 2.
import { Failure } from '../../library/failure';
import { hostCalls, started, withArt } from '../../library/host';
import { serve } from '../../library/remote';
import type { Values } from '../../library/types';
import type { InputEvent } from './input';

export interface FrameInput {
  seconds: number;
  size: [number, number];
  is_fullscreen: boolean;
  events: InputEvent[];
}

/** docs/mappers/view.md lists the events. */
export interface FrameOutput {
  events: {
    event: string;
    map?: string;
    x?: number;
    y?: number;
    degrees?: number;
    sector?: number;
    text?: string;
    on?: boolean;
  }[];
  warnings: string[];
  captures_mouse: boolean;
  quits: boolean;
  saved_settings?: string;
  fullscreen?: boolean;
}

interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

let context: WebGL2RenderingContext | null = null;

const calls = {
  ...hostCalls,

  attach(canvas: OffscreenCanvas): void {
    context = canvas.getContext('webgl2', { alpha: false, antialias: false });
    if (!context) throw new Failure('Walk needs WebGL 2, which this browser does not give.');
    // A face's flat values are the same at all its corners, and Direct3D and Metal are far quicker with the first.
    const provoking = context.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    const { GL } = started().abi.module;
    GL.makeContextCurrent(GL.registerContext(context, { majorVersion: 2 }));
  },

  enter(input: string, options: Values, saved_settings: string) {
    withArt((abi) => abi.webCall('walk_start', 0, { input, options, saved_settings }));
    return [...started().disk.opened];
  },

  async frame(input: FrameInput) {
    if (!context || context.isContextLost()) throw new Failure('The browser took away the picture’s graphics memory.');
    const { canvas } = context;
    if (canvas.width !== input.size[0] || canvas.height !== input.size[1]) [canvas.width, canvas.height] = input.size;
    const { json, files } = started().abi.webCall<FrameOutput>('walk_frame', 0, input);
    await new Promise(requestAnimationFrame);
    return { ...json, screenshot: files[0] };
  },
};

export type WalkCalls = typeof calls;
serve(calls);
