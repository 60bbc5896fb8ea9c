// GoogLeNet's forward pass.
import { concat, type Tensor4D } from '@tensorflow/tfjs-core';
import { maxPool3x3, type Architecture, type Layers } from './layers.ts';

/** Inception modules 3a to 3b, 4a to 4e and 5a to 5b. */
const MODULES = [2, 5, 2];

function inception(layers: Layers, x: Tensor4D, name: string): Tensor4D {
  const branches = [
    layers.conv(x, `${name}.one.0`),
    layers.conv(layers.conv(x, `${name}.reduce3.0`), `${name}.three.0`),
    layers.conv(layers.conv(x, `${name}.reduce5.0`), `${name}.five.0`),
    layers.conv(maxPool3x3(x, 1), `${name}.pool.0`),
  ];
  return concat(branches, -1);
}

/** Inception v1: Szegedy et al., 2015. */
export const googlenet: Architecture = (layers, input) => {
  let x = maxPool3x3(layers.conv(input, 'conv1.0', { stride: 2 }), 2);
  x = layers.conv(layers.conv(x, 'conv2.0'), 'conv3.0');
  return MODULES.map((count, stage) => {
    x = maxPool3x3(x, 2);
    for (let i = 0; i < count; i++) x = inception(layers, x, `stages.${stage}.${i}`);
    return x;
  });
};
