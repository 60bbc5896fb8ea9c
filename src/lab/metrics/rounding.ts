// Rounds figures for the result tables.

const PERCENT_DECIMALS = 2;
const P_VALUE_DIGITS = 2;

/** A share as a table's cell. What was not measured is an empty cell. */
export function percent(share: number | null | undefined): number | null {
  return share == null ? null : Number((share * 100).toFixed(PERCENT_DECIMALS));
}

export function roundedP(p: number | null): number | null {
  return p === null ? null : Number(p.toPrecision(P_VALUE_DIGITS));
}
