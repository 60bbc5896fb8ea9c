// Writes the shipped family model's card from its measured figures.
import { isNamed, isRight, shareOf } from '../../src/lab/family/figures.ts';
import { LOOKALIKES } from '../../src/lab/family/sample.ts';
import { FOLDS, type TrainingOutcome, type TrainedFamilies } from '../../src/lab/family/train.ts';
import { PRECISION_AIM } from '../../src/lab/family/tune.ts';
import { markdownTable } from '../../src/lab/markdown-table.ts';
import { isNameable, isOrdinary, ORDINARY } from '../../src/models/family/classes.ts';
import { METHODS } from '../../src/models/family/methods.ts';
import { seededRandom } from '../../src/ml/random.ts';

const STAGE_NAMES = ['stride 8', 'stride 16', 'last'];

const percent = (share: number): string => (share * 100).toFixed(1);

export function familyCard(
  { recipe, outerFolds, leftOut }: TrainedFamilies,
  { period, seed }: { period: string; seed: number },
): string {
  const random = seededRandom(seed);
  /** The share with its interval, the counts, and the number of groups. */
  const cells = (
    outcomes: TrainingOutcome[],
    isHit: (outcome: TrainingOutcome) => boolean,
  ): string[] => {
    if (outcomes.length === 0) return ['none', '0', '0'];
    const { value, low, high, hits, count, groups } = shareOf(outcomes, isHit, random);
    const estimate = `${percent(value)}% (${percent(low)} to ${percent(high)})`;
    return [estimate, `${hits} of ${count}`, String(groups)];
  };
  const ofClass = (label: string): TrainingOutcome[] =>
    outerFolds.filter((o) => o.sample.label === label);
  const malware = outerFolds.filter(({ sample }) => !isOrdinary(sample.label));
  const corpus = ofClass(ORDINARY.modern);
  const lookalikes = corpus.filter(({ sample }) => sample.lookalikes.length > 0);

  const headline = [
    ['Large families: the top class is right', ...cells(malware, isRight)],
    ['Large families: given a name', ...cells(malware, isNamed)],
    ['Large families: the name is right', ...cells(malware.filter(isNamed), isRight)],
    ['Corpus programs of unseen publishers given a name', ...cells(corpus, isNamed)],
    ['… of those, any lookalike', ...cells(lookalikes, isNamed)],
    ...LOOKALIKES.map((kind) => {
      const programs = lookalikes.filter(({ sample }) => sample.lookalikes.includes(kind));
      return [`… of those, ${kind}`, ...cells(programs, isNamed)];
    }),
    [
      "The backdoors set's ordinary programs given a name",
      ...cells(ofClass(ORDINARY.old), isNamed),
    ],
    ['Families left out of training given a (wrong) name', ...cells(leftOut, isNamed)],
  ];
  const methods = METHODS.map(({ title, headOver }, i) => [
    title,
    cells(malware, ({ picks, sample }) => picks[i] === sample.label)[0],
    headOver ? STAGE_NAMES[recipe.stages[i]] : '',
    recipe.votes[i].toFixed(2),
  ]);
  const classes = recipe.classes.map((label) => {
    const givenName = outerFolds.filter((o) => isNamed(o) && o.answer.best === label);
    const names = isNameable(label) ? cells(givenName, isRight)[1] : 'never named';
    return [
      label,
      cells(ofClass(label), isRight)[1],
      names,
      recipe.least.confidence[label]?.toFixed(3) ?? '',
    ];
  });

  const families = recipe.classes.filter(isNameable);
  const namedRightly = families.filter((label) =>
    ofClass(label).some((outcome) => isNamed(outcome) && isRight(outcome)),
  );

  return `# Family model

Written by \`npm run train -- --data DIR --only family --seed ${seed}\`.

It says which of a few old backdoor families a Windows program resembles, or abstains. It never
changes the verdict. It has learnt ${families.join(', ')}.
Of those, it named only these rightly in testing: ${namedRightly.join(', ')}.
By their time stamps, their samples date from ${period}. It knows no recent malware.

## Figures

Nested ${FOLDS}-fold cross-validation. Layers, votes and thresholds were chosen in the inner folds;
these are the outer ones. A group is a set of near-duplicates, or a publisher, and never crosses
folds. Brackets hold 95% intervals. The build traits, the classifiers' fixed settings and the rule
for abstaining were designed by cross-validation on these same samples, so new files may do worse.
The corpus has few Delphi and UPX publishers, so those rows say little.

${markdownTable([['Measure', 'Share', 'Files', 'Groups'], ...headline])}

## Methods

Accuracy is that of each method alone on the large families. The layer and the vote are the shipped ones.

${markdownTable([['Method', 'Accuracy', 'Layer', 'Vote'], ...methods])}

A name needs a familiarity of ${recipe.least.familiarity.toFixed(3)} and its family's threshold, below. The thresholds are the lowest
at which, on held-out folds, ${percent(PRECISION_AIM)}% of the names were right and no ordinary program got one.

## Classes

${markdownTable([['Class', 'Top class right', 'Names right', 'Threshold'], ...classes])}

## Data and credit

- Malware and older ordinary software: the byte images of
  github.com/suryateja0153/Malware-Classification-TensorFlow (no licence stated). Its labels come
  from antivirus names and are noisy. The model holds features computed from them, and no image.
- Modern ordinary software: a few files from each publisher in this project's benign corpus.
- MobileNetV2, ResNet-18 and DenseNet-121: ImageNet weights from PyTorch Image Models, by Ross
  Wightman (Apache-2.0). [GoogLeNet](../googlenet/card.md) has distilled weights.
`;
}
