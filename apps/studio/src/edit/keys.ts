/** What was typed, as a number if it is one. Anything else stays text, for the library to refuse in its own words. */
export function typedNumber(text: string): number | string {
  return text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Sets a key, or with `undefined` takes it out. */
export function setKey(entry: Record<string, unknown>, key: string, value: unknown) {
  if (value === undefined) Reflect.deleteProperty(entry, key);
  else entry[key] = value;
}
