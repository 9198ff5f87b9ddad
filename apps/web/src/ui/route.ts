// Where the visitor is, kept after the # so that Back, Forward and any host work: #/check?map=MAP01&finding=3
export type Parameters = Partial<Record<string, string>>;

export interface Route {
  part: string;
  parameters: Parameters;
}

export function currentRoute(): Route {
  const [part = '', query] = location.hash.replace(/^#\/?/, '').split('?');
  return { part, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/** The map, and whether it is the sample's, stay as they are unless they are given. */
export function link(part: string, parameters: Parameters = {}): string {
  const { map, sample } = currentRoute().parameters;
  const pairs = Object.entries({ sample, map, ...parameters }).filter(
    (pair): pair is [string, string] => pair[1] !== undefined,
  );
  return `#/${part}${pairs.length > 0 ? '?' : ''}${new URLSearchParams(pairs).toString()}`;
}

/** Notes a change within a part. It adds no step to the history, and the part is not made again. */
export function amendRoute(parameters: Parameters): void {
  const route = currentRoute();
  try {
    history.replaceState(null, '', link(route.part, { ...route.parameters, ...parameters }));
  } catch {
    // Safari limits the rate of these, which a slider can pass.
  }
  dispatchEvent(new Event('routeamended'));
}
