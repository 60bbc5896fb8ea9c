// ResNet-18's forward pass.
import { add, relu, type Tensor4D } from '@tensorflow/tfjs-core';
import { maxPool3x3, type Architecture, type Layers } from './layers.ts';

function residualBlock(layers: Layers, x: Tensor4D, name: string, stride: number): Tensor4D {
  const hidden = layers.conv(x, `${name}.conv1`, { stride });
  const change = layers.conv(hidden, `${name}.conv2`, { activation: 'linear' });
  const shortcut =
    stride === 1 ? x : layers.conv(x, `${name}.downsample.0`, { stride, activation: 'linear' });
  return relu(add<Tensor4D>(shortcut, change));
}

/** ResNet-18: He et al., 2016. */
export const resnet: Architecture = (layers, input, stageCount) => {
  let x = maxPool3x3(layers.conv(input, 'conv1', { stride: 2 }), 2);
  const stages = [1, 2, 3, 4].slice(0, 1 + stageCount).map((stage) => {
    x = residualBlock(layers, x, `layer${stage}.0`, stage === 1 ? 1 : 2);
    x = residualBlock(layers, x, `layer${stage}.1`, 1);
    return x;
  });
  return stages.slice(1);
};
