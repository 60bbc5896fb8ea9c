// Says in a few words what a saved model learnt, so that two of one name can be told apart.
import { countOf } from '../../common/format.ts';

const LISTED_CLASSES = 3;

/** The file's second line. The weights that follow are not read. */
async function manifestLine(file: Blob): Promise<string> {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  while (text.split('\n', 3).length < 3) {
    const { value, done } = await reader.read();
    if (done) break;
    text += value;
  }
  await reader.cancel();
  return text.split('\n', 2)[1];
}

/** The manifest was checked before the model was saved. */
export async function summaryOfModel(file: Blob): Promise<string> {
  const { recipe, method, fields, accuracy } = JSON.parse(await manifestLine(file));
  if (!recipe) {
    return `${method} on ${countOf(fields.length, 'field')}, ${(100 * accuracy).toFixed(1)}% accuracy in testing`;
  }
  const more = recipe.classes.length - LISTED_CLASSES;
  const classes = recipe.classes.slice(0, LISTED_CLASSES).join(', ');
  const canName = Object.values<number>(recipe.least.confidence).some(
    (threshold) => threshold <= 1,
  );
  return `${classes}${more > 0 ? ` and ${more} more` : ''}${canName ? '' : '; never gives a name'}`;
}
