export { default as auth } from "./auth.json";
export { default as common } from "./common.json";
export { default as inventory } from "./inventory.json";
export { default as keys } from "./keys.json";
export { default as refusals } from "./refusals.json";
export { default as shell } from "./shell.json";
export { default as stock } from "./stock.json";
