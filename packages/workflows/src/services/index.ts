export { servicesDown, servicesUp } from "./commands.ts";
