// A file that cleave wrote, as a three.js scene with y up.
import { strFromU8, unzipSync } from 'fflate';
import * as three from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import type { Bytes } from '../library/types';

const LOWEST = new three.Color('#b4501c');
const HIGHEST = new three.Color('#ffe3c2');

export const isMesh = (part: three.Object3D): part is three.Mesh => part instanceof three.Mesh;

type Entries = Record<string, Uint8Array>;

function textEndingIn(ending: string, entries: Entries): string {
  const [, bytes = new Uint8Array()] = Object.entries(entries).find(([name]) => name.endsWith(ending)) ?? [];
  return strFromU8(bytes);
}

// MTLLoader's own materials load their pictures through a document, which a Worker lacks.
async function objMaterial(entries: Entries, info: { map_kd?: string; map_d?: string; d?: unknown } = {}) {
  const opacity = Number(info.d ?? 1);
  const material = new three.MeshBasicMaterial({ vertexColors: true, opacity, transparent: opacity < 1 });
  const picture = entries[info.map_kd ?? ''];
  if (!picture) return material;
  const bitmap = await createImageBitmap(new Blob([picture as Bytes]), {
    imageOrientation: 'flipY',
    premultiplyAlpha: 'none',
  });
  material.map = new three.Texture(bitmap, undefined, three.RepeatWrapping, three.RepeatWrapping, three.NearestFilter);
  Object.assign(material.map, { colorSpace: three.SRGBColorSpace, needsUpdate: true });
  material.alphaTest = info.map_d === undefined ? 0 : opacity / 2;
  return material;
}

async function loadObj(entries: Entries): Promise<three.Object3D> {
  const infos = Object.entries(new MTLLoader().parse(textEndingIn('.mtl', entries), '').materialsInfo);
  const materials = new Map(
    await Promise.all(infos.map(async ([name, info]) => [name, await objMaterial(entries, info)] as const)),
  );
  const model = new OBJLoader().parse(textEndingIn('.obj', entries));
  const own = (stand: three.Material) => materials.get(stand.name) ?? stand;
  for (const mesh of model.children.filter(isMesh)) {
    mesh.material = Array.isArray(mesh.material) ? mesh.material.map(own) : own(mesh.material);
  }
  return model;
}

// three.js reads a 3MF through a document too.
function geometryOf3mf(entries: Entries): three.BufferGeometry {
  const model = textEndingIn('.model', entries);
  const numbers = (pattern: RegExp) => [...model.matchAll(pattern)].flatMap((found) => found.slice(1).map(Number));
  const positions = numbers(/<vertex x="([^"]*)" y="([^"]*)" z="([^"]*)"/g);
  return new three.BufferGeometry()
    .setAttribute('position', new three.Float32BufferAttribute(positions, 3))
    .setIndex(numbers(/<triangle v1="(\d+)" v2="(\d+)" v3="(\d+)"/g));
}

// Lighter as it rises, for floors and the tops of walls face the same way and would get the same light.
function solid(geometry: three.BufferGeometry): three.Object3D {
  const positions = geometry.rotateX(-Math.PI / 2).getAttribute('position');
  const colours = new Float32Array(3 * positions.count);
  geometry.computeBoundingBox();
  const top = geometry.boundingBox?.max.y ?? 1;
  const colour = new three.Color();
  for (let vertex = 0; vertex < positions.count; ++vertex) {
    colour.lerpColors(LOWEST, HIGHEST, (positions.getY(vertex) / top) ** 1.5).toArray(colours, 3 * vertex);
  }
  geometry.setAttribute('color', new three.BufferAttribute(colours, 3));
  return new three.Mesh(
    geometry,
    new three.MeshStandardMaterial({ vertexColors: true, roughness: 0.8, flatShading: true }),
  );
}

/** A ZIP holds an OBJ. */
export async function loadModel(file: File): Promise<three.Object3D> {
  const bytes = await file.arrayBuffer();
  if (file.name.endsWith('.glb')) return (await new GLTFLoader().parseAsync(bytes, '')).scene;
  if (file.name.endsWith('.stl')) return solid(new STLLoader().parse(bytes));
  const entries = unzipSync(new Uint8Array(bytes));
  return file.name.endsWith('.3mf') ? solid(geometryOf3mf(entries)) : loadObj(entries);
}
