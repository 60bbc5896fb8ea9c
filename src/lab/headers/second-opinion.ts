// Packs a trained detector so that Analyze can use it as a second opinion.
import { countOf } from '../../common/format.ts';
import { printable } from '../../common/printable.ts';
import { fieldNamed, type Field } from '../../models/opinion/fields.ts';
import { packOpinion } from '../../models/opinion/saved.ts';
import type { TableModel } from '../../ml/tabular/table-model.ts';
import type { TrainedModel } from '../result.ts';
import type { ColumnUse } from './column-use.ts';

/** Why a model of these columns cannot judge a file. Null if it can. */
export function whyNoOpinion(columns: ColumnUse[]): string | null {
  const [first, ...others] = columns.filter(({ notReproducible }) => notReproducible);
  if (!first) return null;
  const rest =
    others.length > 0
      ? ` Bytelens also cannot read ${countOf(others.length, 'other column')}.`
      : '';
  return printable(
    `This model cannot be a second opinion, because Bytelens cannot read ${first.name} from a file. ` +
      `${first.notReproducible}${rest} Train only on columns that Bytelens can read from a file.`,
  );
}

/** Call only with columns that `whyNoOpinion` accepts. */
export async function opinionOf(
  model: TableModel,
  columns: ColumnUse[],
  accuracy: number,
): Promise<TrainedModel> {
  const fields = columns.map(({ name }) => fieldNamed(name) as Field);
  return { kind: 'opinion', files: await packOpinion({ ...model, fields, accuracy }) };
}
