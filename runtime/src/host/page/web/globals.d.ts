// What TypeScript's own libraries do not declare.

type Exports = {
  memory: WebAssembly.Memory;
  main(count: number, values: number): number;
  tbc_call(callee: number): void;
  asyncify_get_state(): number;
  asyncify_start_unwind(stack: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(stack: number): void;
  asyncify_stop_rewind(): void;
};

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;
