// MobileNetV2's forward pass.
import { add, type Tensor4D } from '@tensorflow/tfjs-core';
import type { Architecture, Layers } from './layers.ts';

const RELU6 = { activation: 'relu6' } as const;
const LINEAR = { activation: 'linear' } as const;

/** Inverted residual blocks. The first of a group changes the shape, and so has no shortcut. */
function group(layers: Layers, x: Tensor4D, id: number, blocks: number, stride: number): Tensor4D {
  for (let i = 0; i < blocks; i++) {
    const name = `blocks.${id}.${i}`;
    let y = layers.conv(x, `${name}.conv_pw`, RELU6);
    y = layers.depthwise(y, `${name}.conv_dw`, { ...RELU6, stride: i === 0 ? stride : 1 });
    y = layers.conv(y, `${name}.conv_pwl`, LINEAR);
    x = i === 0 ? y : add(x, y);
  }
  return x;
}

/** MobileNetV2: Sandler et al., 2018. */
export const mobilenet: Architecture = (layers, input) => {
  let x = layers.conv(input, 'conv_stem', { ...RELU6, stride: 2 });
  x = layers.conv(layers.depthwise(x, 'blocks.0.0.conv_dw', RELU6), 'blocks.0.0.conv_pw', LINEAR);
  const early = group(layers, group(layers, x, 1, 2, 2), 2, 3, 2);
  const middle = group(layers, group(layers, early, 3, 4, 2), 4, 3, 1);
  x = group(layers, group(layers, middle, 5, 3, 2), 6, 1, 1);
  return [early, middle, layers.conv(x, 'conv_head', RELU6)];
};
