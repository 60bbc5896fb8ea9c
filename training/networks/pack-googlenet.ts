// Turns the checkpoint that distill_googlenet.py leaves into the committed model and its card.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MODELS_FOLDER } from '../../src/cli/paths.ts';
import { formatCount, formatSize } from '../../src/common/format.ts';
import { writeFiles } from '../write-files.ts';
import { convertNetwork } from './convert.ts';
import { WEIGHTS_CACHE } from './published.ts';
import { readSafetensors } from './safetensors.ts';

const checkpoint = readSafetensors(await readFile(join(WEIGHTS_CACHE, 'googlenet.safetensors')));
const { files, cosine } = await convertNetwork('googlenet', checkpoint.weights, {});
const { pictures, steps, batch, crop, seed } = checkpoint.metadata;

const card = `# GoogLeNet with distilled weights

Written by \`training/networks/pack-googlenet.ts\`.

The full Inception v1 of Szegedy et al. (2015), with batch norm in place of local response
normalization and without the classifiers. **These are not Google's ImageNet weights.** Its stages
3b, 4e and 5b learned to imitate the last three stages of an ImageNet ResNet-18 on byte images of
ordinary programs. It saw no label and no malware, and it cannot classify photographs.

| Fact | Value |
|---|---|
| Input | a grey picture, 224 x 224 |
| Output | 1,024 pooled features, and the two stages before them |
| Pictures | ${formatCount(Number(pictures))} byte images of programs from the benign corpus, and of slices of them |
| Training | ${formatCount(Number(steps))} steps of ${batch} crops of ${crop} pixels, seed ${seed} |
| Weights | ${formatSize(files['googlenet/weights.bin'].length)}, 8 bits per channel |
| Lowest cosine with PyTorch on the fixed inputs (WebAssembly) | ${cosine.float32.toFixed(6)} before quantizing, ${cosine.int8.toFixed(4)} after |

[The family model's card](../family/card.md) gives the accuracy of KNN, SVM and ELM over these
features.

## Credit

The teacher is \`timm/resnet18.a1_in1k\` from PyTorch Image Models, by Ross Wightman (Apache-2.0).
`;

await writeFiles(MODELS_FOLDER, { ...files, 'googlenet/card.md': card });
