import { FixstepError } from "../engine/errors.js";
import { readFile } from "../engine/files.js";
import * as c from "../engine/generated/calls.js";
import type { Module } from "../engine/module.js";

type Contents = Uint8Array | ArrayBuffer | string;

/** Gives a file. A path that one file gives for another arrives joined to the first one's folder. */
export type Read = (path: string) => Contents | Promise<Contents>;

export interface ReadOptions {
  /** By default, files are read from the disk in Node, and otherwise fetched. */
  read?: Read;
}

export function toBytes(contents: Contents): Uint8Array {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  return contents instanceof ArrayBuffer ? new Uint8Array(contents) : contents;
}

/** The path that a reader is given, and how to read that and those near it. */
export function locate(place: string | URL, { read }: ReadOptions): { path: string; read: Read } {
  const text = String(place);
  if (read || !(place instanceof URL || /^(https?|file):/.test(text))) return { path: text, read: read ?? readFile };
  // A reader tidies paths and tells a format by its extension, so it sees only the path of a URL.
  const url = new URL(text);
  const main = decodeURIComponent(url.pathname);
  const near = (path: string) => new URL(path.split("/").map(encodeURIComponent).join("/"), url);
  return { path: main, read: (path) => readFile(path === main ? url : near(path)) };
}

/**
 * Makes a call that reads files. A reader cannot wait, so when a file is not there at once the call fails, and is made
 * again once the file has come.
 */
export async function reading<Result>(module: Module, read: Read, call: () => Result): Promise<Result> {
  const answers = new Map<string, Uint8Array | Error>();
  const toError = (error: unknown) => (error instanceof Error ? error : new Error(String(error)));
  for (;;) {
    const awaited: Promise<unknown>[] = [];
    const ask = (path: string) => {
      const keep = (contents: Contents) => answers.set(path, toBytes(contents));
      const fail = (error: unknown) => answers.set(path, toError(error));
      try {
        const contents = read(path);
        if (contents instanceof Promise) awaited.push(contents.then(keep).catch(fail));
        else keep(contents);
      } catch (error) {
        fail(error);
      }
    };
    const answer = (address: number) => {
      const path = module.readText(address);
      if (!answers.has(path)) ask(path);
      const found = answers.get(path);
      if (found instanceof Error) c.webRefuseFile(module, found.message);
      else if (answers.has(path)) c.webSupplyFile(module, found as Uint8Array);
    };
    try {
      return module.withCallback(answer, call);
    } catch (error) {
      if (awaited.length === 0 || !(error instanceof FixstepError)) throw error;
      await Promise.all(awaited);
    }
  }
}
