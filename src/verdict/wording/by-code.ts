// Turns a table with one entry for each code into a function that words any of them.
type Table<Item extends { code: string }> = {
  [Code in Item['code']]: string | ((item: Item & { code: Code }) => string);
};

export function byCode<Item extends { code: string }>(table: Table<Item>): (item: Item) => string {
  return (item) => {
    const entry: string | ((item: Item) => string) = table[item.code as Item['code']];
    return typeof entry === 'string' ? entry : entry(item);
  };
}
