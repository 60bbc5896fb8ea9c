// DenseNet-121's forward pass.
import { avgPool, concat, tidy, type Tensor4D } from '@tensorflow/tfjs-core';
import { maxPool3x3, type Architecture, type Layers } from './layers.ts';

const BLOCK_LAYERS = [6, 12, 24, 16];

// A batch norm that comes before its convolution cannot be folded. It runs as a 1 x 1 depthwise
// convolution, which fuses the scale, the shift and the ReLU into one pass.
function denseLayer(layers: Layers, x: Tensor4D, name: string): Tensor4D {
  const narrow = layers.conv(layers.depthwise(x, `${name}.norm1`), `${name}.conv1`);
  return concat([x, layers.conv(narrow, `${name}.conv2`, { activation: 'linear' })], -1);
}

function denseBlock(layers: Layers, x: Tensor4D, block: number): Tensor4D {
  for (let i = 1; i <= BLOCK_LAYERS[block - 1]; i++) {
    const grown = tidy(() => denseLayer(layers, x, `features.denseblock${block}.denselayer${i}`));
    x.dispose();
    x = grown;
  }
  const isLast = block === BLOCK_LAYERS.length;
  return layers.depthwise(x, isLast ? 'features.norm5' : `features.transition${block}.norm`);
}

/** DenseNet-121: Huang et al., 2017. */
export const densenet: Architecture = (layers, input, stageCount) => {
  const stem = maxPool3x3(layers.conv(input, 'features.conv0', { stride: 2 }), 2);
  let x = denseBlock(layers, stem, 1);
  return [2, 3, 4].slice(0, stageCount).map((block) => {
    // Pooling commutes with a 1 x 1 convolution, and going first saves three quarters of it.
    const pooled = avgPool(x, 2, 2, 'valid');
    const name = `features.transition${block - 1}.conv`;
    x = denseBlock(layers, layers.conv(pooled, name, { activation: 'linear' }), block);
    return x;
  });
};
