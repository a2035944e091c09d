import init from "../wasm/lab.js";
import type { Platform } from "./platform.js";
import { Pool } from "./pool.js";

export interface Runtime {
  pool: Pool;
  cores: number;
}

/** Returns a function that loads the wasm on its first call. A failed load is tried afresh. */
export function lazyRuntime(platform: Platform): () => Promise<Runtime> {
  let loading: Promise<Runtime> | undefined;
  const load = async () => {
    const module = await platform.compile();
    await init({ module_or_path: module });
    return { pool: new Pool(platform, module), cores: platform.cores };
  };
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}
