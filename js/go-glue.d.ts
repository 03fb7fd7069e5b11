/** The toolchain's wasm_exec.js, which the build wraps so that it sees a global object of our choosing. */
declare module "go-glue" {
  export function createGo(
    global: object,
    setTimeout: (callback: () => void, delay: number) => unknown,
  ): {
    importObject: { gojs: Record<string, (sp: number) => void> };
    run(instance: WebAssembly.Instance): Promise<void>;
  };
}

/** The id of the binary that this wrapper was built with. */
declare const PLINTH_BUILD: string;
