export const exitCodes = { failure: 1, usage: 2, blocked: 3, interrupted: 130 } as const;
