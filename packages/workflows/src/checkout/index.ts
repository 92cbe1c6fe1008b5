export { recoverCheckout } from "./recover.ts";
