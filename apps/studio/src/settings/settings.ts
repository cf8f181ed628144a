/** Settings as the library takes them: a list in which a later value beats an earlier one, and patterns add up. */

export interface Setting {
  /** With underscores. */
  name: string;
  value: string;
}

export function valueOf(settings: readonly Setting[], name: string) {
  return settings.findLast((setting) => setting.name === name)?.value;
}

/** A copy with this value, or with none for null. */
export function withValue(settings: readonly Setting[], name: string, value: string | null): Setting[] {
  const others = settings.filter((setting) => setting.name !== name);
  if (value === null) return others;
  const place = settings.findIndex((setting) => setting.name === name);
  return others.toSpliced(place < 0 ? others.length : place, 0, { name, value });
}

/** Switches whose flag is `--no-NAME`. */
const onByDefault = { 2: ['auto_links', 'drop_through'], 3: ['refine'] };
const switches = ['auto_links', 'drop_through', 'refine', 'left_handed', 'reachable_only'];

/** The command line's arguments for them. */
export function flagsOf(settings: readonly Setting[], dimensions: 2 | 3): string[] {
  return settings.flatMap(({ name, value }) => {
    const dashed = name.replaceAll('_', '-');
    const on = value.toLowerCase() === 'true';
    if (onByDefault[dimensions].includes(name)) return on ? [] : [`--no-${dashed}`];
    if (switches.includes(name.replace(/^no_/, ''))) return [on ? `--${dashed}` : `--${dashed}=false`];
    return value.startsWith('-') ? [`--${dashed}=${value}`] : [`--${dashed}`, value];
  });
}

function jsonValue(value: string) {
  const plain = value === 'true' || value === 'false' || (Number.isFinite(+value) && String(+value) === value);
  return plain ? value : JSON.stringify(value);
}

/** A JSON object's members. A role's key comes again where the order of its patterns needs it. */
export function settingsMembers(settings: readonly Setting[]): string[] {
  const runs: { name: string; values: string[] }[] = [];
  for (const { name, value } of settings) {
    const last = runs.at(-1);
    if (last?.name === name) last.values.push(jsonValue(value));
    else runs.push({ name, values: [jsonValue(value)] });
  }
  return runs.map(
    ({ name, values }) => `${JSON.stringify(name)}: ${values.length > 1 ? `[${values.join(', ')}]` : values.join()}`,
  );
}

/** The text of a file for `--settings`. */
export function settingsFile(settings: readonly Setting[]) {
  return settings.length > 0 ? `{\n  ${settingsMembers(settings).join(',\n  ')}\n}\n` : '{}\n';
}

/** A command for a POSIX shell. */
export function shellLine(words: readonly string[]) {
  const quote = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return words.map(quote).join(' ');
}

/** A file's name as an argument, which must not look like a flag. */
export function fileArgument(name: string) {
  return name.startsWith('-') ? `./${name}` : name;
}
