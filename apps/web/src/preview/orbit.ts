/** How a model is looked at. Angles are in radians, and lengths in the model's radius. */
export interface Orbit {
  yaw: number;
  pitch: number;
  zoom: number;
  right: number;
  up: number;
  /** From 0 to 1: how far the model's parts are lifted off each other. */
  apart: number;
  /** Multiplies its light. */
  exposure: number;
}

export const START = { yaw: -0.3, pitch: 0.85, zoom: 1, right: 0, up: 0 };
