// The layers that the image networks are built from.
import { dispose, fused, maxPool, tensor, type Tensor, type Tensor4D } from '@tensorflow/tfjs-core';
import type { Weights } from '../store.ts';

interface LayerOptions {
  stride?: number;
  activation?: 'relu' | 'relu6' | 'linear';
}

interface Settings extends Pick<LayerOptions, 'activation'> {
  filter: Tensor4D;
  bias?: Tensor;
  strides: number;
  pad: number;
}

/**
 * From a normalized RGB batch to the maps of the stages with strides 8, 16 and 32. It may stop
 * after the first `stageCount` of them.
 */
export type Architecture = (layers: Layers, input: Tensor4D, stageCount: number) => Tensor4D[];

/** A network's convolutions by name, with batch norm folded into `.kernel` and `.bias`. */
export class Layers {
  private readonly tensors: Record<string, Tensor> = {};

  constructor(weights: Weights) {
    for (const [name, { values, shape }] of Object.entries(weights)) {
      this.tensors[name] = tensor(values, shape);
    }
  }

  conv(x: Tensor4D, name: string, options?: LayerOptions): Tensor4D {
    return fused.conv2d({ x, ...this.settings(name, options) });
  }

  depthwise(x: Tensor4D, name: string, options?: LayerOptions): Tensor4D {
    return fused.depthwiseConv2d({ x, ...this.settings(name, options) });
  }

  dispose(): void {
    dispose(this.tensors);
  }

  private settings(name: string, { stride = 1, activation = 'relu' }: LayerOptions = {}): Settings {
    const filter = this.tensors[`${name}.kernel`] as Tensor4D;
    // PyTorch pads both sides alike; 'same' does not when it strides.
    const pad = Math.floor(filter.shape[0] / 2);
    return { filter, bias: this.tensors[`${name}.bias`], strides: stride, pad, activation };
  }
}

export function maxPool3x3(x: Tensor4D, stride: number): Tensor4D {
  return maxPool(x, 3, stride, 1);
}
