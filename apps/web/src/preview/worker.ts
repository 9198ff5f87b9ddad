// The Worker that draws a model, since reading or drawing a large one would freeze the page.
import * as three from 'three';
import { Failure } from '../library/failure';
import { serve } from '../library/remote';
import { isMesh, loadModel } from './loaders';
import { START, type Orbit } from './orbit';

const FIELD = 30;
const MARGIN = 1.06;
const scene = new three.Scene();
const camera = new three.PerspectiveCamera(FIELD);
const sun = new three.DirectionalLight('white', 2);
let renderer: three.WebGLRenderer | undefined;
let shown: { model: three.Object3D; box: three.Box3; heights: number[] } | undefined;
let loads = 0;

sun.position.set(-1, 2.5, 1.5);
scene.add(sun, new three.HemisphereLight('white', '#554a40', 1.3));

function dispose(model: three.Object3D): void {
  model.removeFromParent().traverse((part) => {
    if (!isMesh(part)) return;
    const { geometry, material } = part as three.Mesh<
      three.BufferGeometry,
      three.MeshBasicMaterial | three.MeshBasicMaterial[]
    >;
    geometry.dispose();
    for (const each of [material].flat()) {
      each.map?.dispose();
      each.dispose();
    }
  });
}

// Returns the box that then holds it.
function spread({ model, box, heights }: NonNullable<typeof shown>, apart: number): three.Box3 {
  const rise = 0.45 * apart * box.getSize(new three.Vector3()).length();
  model.children.forEach((part, index) => {
    part.position.y = (heights[index] ?? 0) + (rise * index) / Math.max(heights.length - 1, 1);
  });
  return box.clone().expandByPoint(box.max.clone().setY(box.max.y + rise));
}

// At a zoom of 1, the box just fits the view from where it starts.
function aim(box: three.Box3, { yaw, pitch, zoom, right, up }: Orbit, aspect: number): void {
  const { center, radius } = box.getBoundingSphere(new three.Sphere());
  const slope = Math.tan(three.MathUtils.degToRad(FIELD / 2)) / MARGIN;
  const toView = new three.Quaternion().setFromEuler(new three.Euler(-START.pitch, START.yaw, 0, 'YXZ')).invert();
  const needs = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => {
    const end = (axis: number) => (corner & (1 << axis) ? box.max : box.min).getComponent(axis);
    const { x, y, z } = new three.Vector3(end(0), end(1), end(2)).sub(center).applyQuaternion(toView);
    return z + Math.max(Math.abs(x) / aspect, Math.abs(y)) / slope;
  });
  const away = Math.max(...needs) / zoom;
  Object.assign(camera, { aspect, near: Math.max(away - 3 * radius, away / 100), far: away + 4 * radius });
  camera.position.copy(center);
  camera.rotation.set(-pitch, yaw, 0, 'YXZ');
  camera
    .translateX(right * radius)
    .translateY(up * radius)
    .translateZ(away);
  camera.updateProjectionMatrix();
}

const calls = {
  attach(canvas: OffscreenCanvas): void {
    const context = canvas.getContext('webgl2');
    if (!context) throw new Failure('The preview needs WebGL 2, which this browser does not give.');
    renderer = new three.WebGLRenderer({ canvas, context, alpha: true });
    renderer.toneMapping = three.LinearToneMapping;
  },

  async load(file: File): Promise<void> {
    const own = ++loads;
    const model = await loadModel(file);
    if (own !== loads) return;
    if (shown) dispose(shown.model);
    shown = {
      model,
      box: new three.Box3().setFromObject(model),
      heights: model.children.map((part) => part.position.y),
    };
    scene.add(model);
  },

  async draw(orbit: Orbit, width: number, height: number): Promise<void> {
    if (!shown || !renderer) return;
    aim(spread(shown, orbit.apart), orbit, width / height);
    if (renderer.domElement.width !== width || renderer.domElement.height !== height)
      renderer.setSize(width, height, false);
    renderer.toneMappingExposure = orbit.exposure;
    renderer.render(scene, camera);
    await new Promise(requestAnimationFrame);
  },
};

export type PreviewCalls = typeof calls;
serve(calls);
