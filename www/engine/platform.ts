import type { Endpoint } from "comlink";

/** What differs between a browser and Node. */
export interface Platform {
  cores: number;
  compile(): Promise<WebAssembly.Module>;
  /** May throw, or call `onLost` at any time. */
  spawn(onLost: (error: Error) => void): Thread;
}

export interface Thread {
  endpoint: Endpoint;
  terminate(): void;
  /** Node exits once no thread is busy. */
  setBusy?(busy: boolean): void;
}
