export type { KernelBinary } from "./binary.js";
export { addKernel } from "./kernel.js";
export type { KernelList } from "./list.js";
