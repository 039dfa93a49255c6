/** A path in Node, and otherwise a URL. Only what is not a local file is read asynchronously. */
export function readFile(place: string | URL): Uint8Array | Promise<Uint8Array> {
  // Asking for the module by name keeps it away from bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs");
  const text = String(place);
  if (files && !/^(https?|data|blob):/.test(text))
    return files.readFileSync(text.startsWith("file:") ? new URL(text) : text);
  return fetchBytes(place);
}

async function fetchBytes(place: string | URL): Promise<Uint8Array> {
  const response = await fetch(place);
  if (!response.ok) throw new Error(`${place} could not be fetched: ${response.status} ${response.statusText}`.trim());
  return new Uint8Array(await response.arrayBuffer());
}
