export { type LentCheckout, lendCheckout } from "./lend.ts";
export { recoverCheckout } from "./recover.ts";
