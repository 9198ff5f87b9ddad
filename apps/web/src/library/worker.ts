// The Worker that runs commands, and turns the library's larger results into what the page draws.
import { unzipSync } from 'fflate';
import type { Handle } from './abi';
import { Failure } from './failure';
import { hostCalls, started, withArt } from './host';
import { Outline, pathOfSegs, type PlanData } from './outline';
import { serve } from './remote';
import { treeOf } from './tree';
import type { Finding, FindingView, Items, NamedBytes, Report, Settings, SortedFile, Split, Values } from './types';

/** One map of an input. */
export interface MapSource {
  input: string;
  open: Values;
  map: string;
}

let file: { key: string; handle: Handle } | undefined;
let map: { name: string; handle: Handle; outline?: Outline } | undefined;

// The last one stays open, since most calls are for the same.
function openMap({ input, open, map: name }: MapSource) {
  const { abi } = started();
  const key = JSON.stringify([input, open]);
  if (map && (file?.key !== key || map.name !== name)) {
    abi.free(map.handle);
    map = undefined;
  }
  if (file?.key !== key) {
    abi.free(file?.handle ?? 0);
    file = undefined;
    file = { key, handle: abi.open(input, { ...open, 'no-iwad-search': true }) };
  }
  return (map ??= { name, handle: abi.openMap(file.handle, name) });
}

function outlineOf(source: MapSource): Outline {
  const open = openMap(source);
  return (open.outline ??= new Outline(started().abi.webCall<PlanData>('plan', open.handle, {}).json));
}

const calls = {
  ...hostCalls,

  sortFiles: (paths: string[]) => started().abi.webCall<SortedFile[]>('sort_files', 0, paths).json,

  settings: (input: string) => started().abi.webCall<Settings>('settings', 0, input).json,

  run(command: string, input: string, options: Values, unpacks: boolean) {
    const start = performance.now();
    const { json, files } = withArt((abi) => abi.run<Report<unknown>>(command, input, options));
    const milliseconds = performance.now() - start;
    // The Worker is then replaced, which alone gives its memory back.
    const exhausted = json.diagnostics.find(({ code }) => code === 'out-of-memory');
    if (exhausted) throw Failure.of(exhausted);
    const [first] = files;
    const entries = unpacks && first ? Object.entries(unzipSync(first.bytes)) : [];
    return {
      report: json,
      milliseconds,
      file: first && new File([first.bytes], first.name),
      entries: entries.map(([name, bytes]): NamedBytes => ({ name, bytes })),
      freeIwads: [...started().disk.opened],
    };
  },

  plan: (source: MapSource) => outlineOf(source).plan(),

  marks: (source: MapSource, items: Items) => outlineOf(source).marks(items),

  findingView(input: string, options: Values, finding: Finding) {
    const { json, files } = withArt((abi) => abi.webCall<FindingView>('finding_view', 0, { input, options, finding }));
    return {
      ...json,
      picture: new Blob(
        files.map(({ bytes }) => bytes),
        { type: 'image/png' },
      ),
    };
  },

  tree: (source: MapSource, options: Values) => treeOf(started().abi.buildNodes(openMap(source).handle, options)),

  split(source: MapSource, options: Values, node: number) {
    const { json } = started().abi.call<Split>('explain_split', openMap(source).handle, {
      ...options,
      node: `${node}`,
    });
    return { ...json, right: pathOfSegs(json.right), left: pathOfSegs(json.left) };
  },
};

export type LibraryCalls = typeof calls;
serve(calls);
